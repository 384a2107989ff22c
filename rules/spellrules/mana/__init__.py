"""Casting with spell points, under whichever rules `spellrules.points` has compiled. The pool is called mana here."""
