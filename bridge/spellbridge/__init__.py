"""The Spellbridge daemon: it serves the rules in `spellrules` to tabletops, the console and overlays."""

__version__ = "0.2.0"
