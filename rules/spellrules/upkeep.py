"""Actions that every rule system shares: resting, the GM's adjustments, and the end of lasting spells."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from spellrules.caster import Caster, Delta
from spellrules.errors import Refusal, RuleError
from spellrules.ongoing import Clock, Lasting, Ongoing
from spellrules.resolution import Alert, Report, Resolution
from spellrules.scene import Scene
from spellrules.system import Action
from spellrules.values import Id, Key, Points, Text, number, signed


class Rest(Action, frozen=True, tag="rest"):
    """A full rest refills all that is daily, and heals nothing."""

    length: Literal["short", "long"] | None = None
    hours: Annotated[int, Meta(ge=1, le=1000)] | None = None

    @property
    def is_long(self) -> bool:
        return self.length != "short" and self.hours is None

    def resolve(self, caster: Caster, scene: Scene) -> Resolution:
        refills = {key[0] for key in caster.stock | caster.spent if key not in caster.stock or caster.stock[key].daily}
        lines = [("Deficit", "Cleared, and its penalty with it.")] if caster.penalty else []
        return Resolution(
            Delta(refills=tuple(sorted(refills | {"mana", "prepared", "uses"}))),
            Report("Rest", "", "rest", "Fully rested", lines),
        )

    def apparent(self, resolution: Resolution, as_seen: Caster, scene: Scene) -> dict[Key, int]:
        return self.resolve(as_seen, scene).delta.amounts


class Adjust(Action, frozen=True, tag="adjust"):
    """The GM sets a pool, or grants to it."""

    set: Points | None = None
    grant: Points | None = None
    resource: Id | None = None
    reason: Text = ""

    def resolve(self, caster: Caster, scene: Scene) -> Resolution:
        key = self._key(caster)
        stock, left, maximum = caster.stock[key], caster.left(key), caster.maximum(key)
        if self.grant is not None and self.set is None:
            amount, headline = self.grant, f"{stock.name} {signed(self.grant)}"
        elif self.set is not None and self.grant is None:
            if self.set > maximum:
                raise RuleError(f"`set` is {self.set}, above the maximum {stock.name} of {maximum}.")
            if self.set < 0 and not stock.overdraws:
                raise RuleError(f"`set` is {self.set}, but {stock.name} cannot go below 0.")
            amount, headline = self.set - left, f"{stock.name} set to {number(self.set)}"
        else:
            raise RuleError("An adjustment needs either `set` or `grant`.", "bad_request")
        lines = [("Reason", self.reason)] if self.reason else []
        if amount > maximum - left:
            lines.append(("Capped", f"It stops at the maximum of {maximum}."))
        elif left + amount < 0 and not stock.overdraws:
            lines.append(("Capped", "It stops at 0."))
        return Resolution(Delta({key: amount}), Report("Adjusted by the GM", "", "note", headline, lines))

    def apparent(self, resolution: Resolution, as_seen: Caster, scene: Scene) -> dict[Key, int]:
        return self.resolve(as_seen, scene).delta.amounts

    def _key(self, caster: Caster) -> Key:
        for key in caster.gauges:
            if self.resource in (None, key[0]):
                return key
        has = ", ".join(key[0] for key in caster.gauges) or "nothing"
        raise RuleError(f"`resource`: {caster.sheet.name} has no {self.resource or 'pool'} to adjust, only {has}.")


class EndSpell(Action, frozen=True, tag="end_spell"):
    """The caster's free cancel, or the GM firing the trigger that she stated."""

    spell: Id
    reason: Literal["cancel", "trigger"] = "cancel"
    on_turn: bool = True
    waive: bool = False

    @property
    def follows(self) -> str:
        return self.spell

    def resolve(self, caster: Caster, scene: Scene) -> Resolution:
        in_force = (spell for spell in caster.ongoing if isinstance(spell, Lasting) and spell.kind == "lasting")
        spell = next((spell for spell in in_force if spell.id == self.spell), None)
        if spell is None:
            raise RuleError(f"`spell`: {caster.sheet.name} has no such spell in force.")
        if not self.waive:
            if self.reason == "trigger" and not spell.trigger:
                raise Refusal(f"No trigger was stated for {spell.name}.")
            if self.reason == "cancel" and scene.clock.round and not self.on_turn:
                raise Refusal(f"In combat, {spell.name} can be cancelled only on its caster's turn.")
        why = (
            ("Trigger", spell.trigger or "The GM's word.") if self.reason == "trigger" else ("Cancelled", "At no cost.")
        )
        report = Report(spell.name, "", "note", "The spell ends", [why])
        return Resolution(Delta(removed=(spell,)), report, alert=Alert(spell.name, "ended", report.headline))


def pass_time(caster: Caster, before: Clock, now: Clock, seconds: int = 0) -> tuple[Caster, list[Lasting]]:
    """The caster after the clock has moved and `seconds` of world time have passed, and the spells that ran out."""
    ongoing: list[Ongoing] = []
    ended: list[Lasting] = []
    for spell in caster.ongoing:
        if isinstance(spell, Lasting):
            aged = spell.aged(before, now, seconds)
            (ongoing if aged.seconds > 0 else ended).append(aged)
        else:
            ongoing.append(spell)
    return replace(caster, ongoing=tuple(ongoing)), ended
