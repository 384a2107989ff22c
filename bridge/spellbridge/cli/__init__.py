"""The `spellbridge` command. Each of its commands has a file here."""
