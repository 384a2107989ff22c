"""The `spellbridge` command. Its commands are in the files named `…_command.py`, and the others are shared."""
