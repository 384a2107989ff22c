"""Finds the spell behind a name such as "Maximized Fireball", since its save DC goes by its own level."""

# The levels that each feat adds. Heighten Spell is not among them, because it raises the spell's own level too.
_FEATS = {
    1: "enlarged extended silent silenced still stilled bouncing intensified selective",
    2: "empowered persistent sickening",
    3: "maximized maximised widened dazing",
    4: "quickened",
}
_LEVELS_ADDED = {word: levels for levels, words in _FEATS.items() for word in words.split()}
_PLAIN_SPELLS = ("silent image", "silent table", "persistent image", "persistent vigor", "sickening entanglement")


def plain_spell(name: str, slot: int) -> tuple[str, int]:
    """The name and the level of the spell that is prepared under this name in a slot of this level."""
    feat, _, rest = name.partition(" ")
    added = _LEVELS_ADDED.get(feat.lower())
    if added is None or added > slot or not rest or name.lower() in _PLAIN_SPELLS:
        return name, slot
    return plain_spell(rest, slot - added)
