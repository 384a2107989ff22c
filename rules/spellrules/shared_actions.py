"""Actions that every rule system shares: resting, the GM's adjustments, and ending a spell."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from spellrules.caster import Caster, Delta
from spellrules.errors import Refusal, RuleError
from spellrules.mana.conditions import HOURS_RESTED, MAX_COUNT
from spellrules.mana.pools import is_pool
from spellrules.mana.spellbook import MANA
from spellrules.offers import RestLength
from spellrules.ongoing import Lasting, Ongoing, Running
from spellrules.registry import SYSTEMS
from spellrules.resolution import Alert, Report, Resolution
from spellrules.scene import Scene
from spellrules.system import Action
from spellrules.timing import ended_by_rest
from spellrules.values import Id, Key, Points, Text, counted, number, signed

LONG_REST_HOURS = 8
# Named even for a caster who has none just now, since an undo may bring back spending from before the rest.
_ALWAYS_REFILLED = {"mana", "prepared", "uses"}


class Rest(Action, frozen=True, tag="rest"):
    """A long rest refills all that is daily, unless the rules give an amount instead. No rest heals."""

    length: Literal["short", "long"] | None = None
    hours: Annotated[int, Meta(ge=1, le=1000)] | None = None

    @property
    def is_long(self) -> bool:
        return self.length != "short" and self.hours is None

    def resolve(self, caster: Caster, scene: Scene) -> Resolution:
        if self.length and self.hours:
            raise RuleError("A rest takes either `length` or `hours`, not both.", "bad_request")
        length: RestLength = "hours" if self.hours else self.length or "long"
        parts = [system.recover(caster, length, self.hours or 0) for system in SYSTEMS]
        amounts = {key: amount for part in parts for key, amount in part.amounts.items()}
        refills = {resource for part in parts for resource in part.fills}
        lines = [line for part in parts for line in part.lines]
        ended: tuple[Ongoing, ...] = ended_by_rest(caster, LONG_REST_HOURS if self.is_long else self.hours or 1)
        if self.is_long:
            # Spending outlives a stock that has left the sheet.
            daily = {key[0] for key in caster.spent if key not in caster.stock} | caster.outline.daily_resources
            refills |= (daily | _ALWAYS_REFILLED) - {key[0] for key in amounts}
            ended += tuple(spell for spell in caster.ongoing if isinstance(spell, Running))
            partly = any(key in caster.gauges for key in amounts)
            title, headline = "Rest", "Rested" if partly else "Fully rested"
        else:
            title = "Rest" if self.hours else "Short rest"
            headline = f"Rested for {counted(self.hours, 'hour')}" if self.hours else "Rested for a while"
        delta = Delta(amounts, removed=ended, refills=tuple(sorted(refills)))
        if caster.penalty and not caster.after(delta)[0].penalty:
            lines.append(("Deficit", "Cleared, and its penalty with it."))
        return Resolution(delta, Report(title, "", "rest", headline, lines))

    def for_viewers(self, resolution: Resolution, as_seen: Caster, scene: Scene) -> Resolution:
        seen = self.resolve(as_seen, scene)
        # A long rest also names resources that only secret entries have spent from. A shorter one may fill a pool only
        # because of secret hours of rest, or fail to because of a secret cast, so viewers get their own version.
        return replace(seen, delta=replace(seen.delta, refills=resolution.delta.refills)) if self.is_long else seen


class Adjust(Action, frozen=True, tag="adjust"):
    """The GM sets a pool or another stock, or grants to it."""

    set: Points | None = None
    grant: Points | None = None
    resource: Id | None = None
    path: Annotated[tuple[Id, ...], Meta(max_length=3)] = ()
    """With `resource`, it names one of her other stocks, such as an item's uses."""
    reason: Text = ""

    def resolve(self, caster: Caster, scene: Scene) -> Resolution:
        if (self.set is None) == (self.grant is None):
            raise RuleError("An adjustment needs either `set` or `grant`.", "bad_request")
        key = self._key(caster)
        stock, maximum = caster.stock[key], caster.maximum(key)
        if self.set is not None and self.set > maximum and not stock.unbounded:
            raise RuleError(f"`set` is {self.set}, above the maximum {stock.name} of {maximum}.")
        if self.set is not None and self.set < 0 and not stock.overdraws:
            raise RuleError(f"`set` is {self.set}, but {stock.name} cannot go below 0.")
        return self._adjusted(caster, key)

    def for_viewers(self, resolution: Resolution, as_seen: Caster, scene: Scene) -> Resolution:
        return self._adjusted(as_seen, self._key(as_seen))

    def _adjusted(self, caster: Caster, key: Key) -> Resolution:
        stock, left, maximum = caster.stock[key], caster.left(key), caster.maximum(key)
        if self.set is None:
            amount = self.grant or 0
            headline = f"{stock.name} {signed(amount)}"
        else:
            amount, headline = self.set - left, f"{stock.name} set to {number(self.set)}"
        lines = [("Reason", self.reason)] if self.reason else []
        if amount > maximum - left and not stock.unbounded:
            lines.append(("Capped", f"It stops at the maximum of {maximum}."))
        elif left + amount < 0 and not stock.overdraws:
            lines.append(("Capped", "It stops at 0."))
        amounts = {key: amount}
        if amount < 0 and is_pool(key) and HOURS_RESTED in caster.stock:
            # Otherwise the hours that she rested before this loss would give it straight back.
            amounts[HOURS_RESTED] = MAX_COUNT
        return Resolution(Delta(amounts), Report("Adjusted by the GM", "", "note", headline, lines))

    def _key(self, caster: Caster) -> Key:
        # A spellcaster whose sheet does not fit the rules has no pool, and her hit points must not stand in for it.
        first = MANA if caster.sheet.spellbooks else next(iter(caster.gauges), ("pool",))
        key = (self.resource, *self.path) if self.resource else first
        if key not in caster.stock:
            has = ", ".join(gauge[0] for gauge in caster.gauges) or "nothing"
            raise RuleError(f"`resource`: {caster.sheet.name} has no {' '.join(key)} to adjust, only {has}.")
        return key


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
        for running in caster.ongoing:
            if isinstance(running, Running) and running.id == self.spell:
                return Resolution(Delta(removed=(running,)), Report(running.name, "", "note", "The spell ends"))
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
