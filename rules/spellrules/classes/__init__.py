"""Classes and abilities: a d20 character's figures, hit points, special abilities and spell components."""
