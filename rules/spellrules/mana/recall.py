"""Recalling a spell, as a pearl of power does."""

from spellrules.caster import Caster, Delta
from spellrules.classes.spell import Spell
from spellrules.errors import RuleError
from spellrules.mana.slots import find_book, slots_at
from spellrules.mana.spellbook import MANA
from spellrules.resolution import Report, Resolution
from spellrules.scene import Scene
from spellrules.system import Action
from spellrules.values import Id


class Recall(Action, frozen=True, tag="recall"):
    spell: Spell
    spellbook: Id | None = None

    def resolve(self, caster: Caster, scene: Scene) -> Resolution:
        book, spell = find_book(caster.sheet, self.spellbook), self.spell
        if not slots_at(caster.sheet, book, spell.level):
            raise RuleError(f"{caster.sheet.name} has no level {spell.level} slots in {book.title}.")
        copy = book.copies(spell.id, spell.level)
        _, gained = caster.after(Delta({MANA: spell.level, copy: 1}))
        if not gained.amounts:
            raise RuleError(f"{caster.sheet.name} has spent nothing that recalling {spell.name} would give back.")
        regained = f"{gained.amounts.get(MANA, 0)} mana" + (" and one prepared copy" if copy in gained.amounts else "")
        report = Report(spell.name, f"Level {spell.level} · {book.title}", "note", "Recalled", [("Regained", regained)])
        return Resolution(gained, report)
