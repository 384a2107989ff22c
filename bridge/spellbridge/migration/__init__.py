"""Reading what Spellbridge 0.1.0 stored, in journal format 1."""
