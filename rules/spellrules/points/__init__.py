"""The format of a table's spell-point rules, the presets that are written in it, and their compiled form."""
