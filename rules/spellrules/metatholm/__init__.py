"""Metatholm: a caster rolls her focus against the spell's strength, and pays for what she falls short by."""
