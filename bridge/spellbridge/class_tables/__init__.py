"""The core casters of each game as data, and the sheets that they give."""
