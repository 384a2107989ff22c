"""All that is known of a cast before any die is rolled: what the quote and the cast itself both start from."""

from msgspec import Struct

from spellrules.classes.sheet import Save
from spellrules.classes.situation import Hazards, Situation
from spellrules.classes.spell import Spell
from spellrules.mana.price import Price
from spellrules.mana.spellbook import Spellbook


class CastPlan(Struct, frozen=True):
    book: Spellbook
    spell: Spell
    situation: Situation
    level: int
    """Of the slot, so with metamagic."""
    price: Price
    deficit: int
    """After paying. 0 for a free cast, which forces no save."""
    spell_penalty: int
    save: Save | None
    hazards: Hazards | None
    waived: list[str]

    @property
    def needs_confirming(self) -> bool:
        return self.price.surcharge or self.deficit > 0
