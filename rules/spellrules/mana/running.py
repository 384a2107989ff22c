"""Using a spell again that is still running, such as Call Lightning's later bolts."""

from msgspec.structs import replace

from spellrules.caster import Caster, Delta
from spellrules.errors import RuleError
from spellrules.mana.report import spell_rolls_line
from spellrules.ongoing import Running
from spellrules.resolution import Report, Resolution, Result
from spellrules.scene import Scene
from spellrules.system import Action
from spellrules.values import Id, Name


class Continued(Result, frozen=True, tag="continued"):
    spell: str
    spell_penalty: int


class ContinueSpell(Action, frozen=True, tag="continue_spell"):
    """It costs nothing, and its rolls take the penalty of the cast that began it."""

    CARD_FOR_GM = True

    cast: Id
    name: Name | None = None
    """What she does with it, such as "Call a bolt"."""

    @property
    def follows(self) -> str:
        return self.cast

    def resolve(self, caster: Caster, scene: Scene) -> Resolution:
        spell = next((spell for spell in running_spells(caster) if spell.id == self.cast), None)
        if spell is None:
            raise RuleError(f"`cast`: that spell of {caster.sheet.name}'s is no longer running. Cast it again.")
        lines = [("Cost", "None: it was paid for when it was cast")]
        if spell.penalty:
            lines.append(spell_rolls_line(caster, spell.penalty))
        headline = "The spell is played" if spell.unplayed else "The spell continues"
        delta = Delta()
        if spell.unplayed:
            delta = Delta(added=(replace(spell, unplayed=False),) if spell.repeatable else (), removed=(spell,))
        result = Continued(outcome="cast", works=True, spell=spell.name, spell_penalty=spell.penalty)
        subtitle = self.name if self.name and self.name != spell.name else ""
        return Resolution(delta, Report(spell.name, subtitle, "note", headline, lines), result)

    def for_viewers(self, resolution: Resolution, as_seen: Caster, scene: Scene) -> Resolution:
        try:
            return self.resolve(as_seen, scene)
        except RuleError:
            return Resolution(Delta(), replace(resolution.report, lines=[]))


def running_spells(caster: Caster) -> list[Running]:
    return [spell for spell in caster.ongoing if isinstance(spell, Running) and spell.in_force]


def running_casts(caster: Caster, spellbook: str, spell: str) -> tuple[Running, ...]:
    """Her earlier casts of one spell, which a new cast ends."""
    running = (held for held in caster.ongoing if isinstance(held, Running))
    return tuple(held for held in running if (held.spellbook, held.spell) == (spellbook, spell))
