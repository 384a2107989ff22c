"""The recap of an evening: a chart of each pool, and the story as a file."""
