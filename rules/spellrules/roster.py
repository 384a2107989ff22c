"""From a sheet to a caster, and from a caster to what everyone needs to know of her."""

from functools import lru_cache
from typing import Any, NotRequired, TypedDict

from msgspec import Struct
from msgspec.structs import replace

from spellrules.caster import Caster, GaugeNames, Outline
from spellrules.errors import Choice
from spellrules.house_rules import HouseRules
from spellrules.mana.regrouping import Regrouping
from spellrules.offers import Castable
from spellrules.ongoing import Lasting, Pending, Running
from spellrules.registry import SYSTEMS
from spellrules.scene import Scene
from spellrules.sheet import Sheet
from spellrules.system import Status, System
from spellrules.values import Key
from spellrules.views import Line, Pool

DEFAULT_RULES = HouseRules()


def enlist(sheet: Sheet, rules: HouseRules = DEFAULT_RULES, before: Caster | None = None) -> Caster:
    """Check a new sheet and make it a caster, who keeps the spending and spells that she had `before`."""
    for system in SYSTEMS:
        if system.plays(sheet):
            system.check(sheet, rules)
    fresh = rested_caster(sheet, rules)
    if before is None:
        return fresh
    stock = fresh.stock
    # Spending outlives its stock, or a sheet that briefly lost its spellbook would come back rested.
    spent = {
        key: used
        for key, used in before.spent.items()
        if (held := stock.get(key) or before.stock.get(key)) is None or not held.on_sheet
    }
    peaks = {}
    for key, now in stock.items():
        if now.full is None and key in before.stock:
            # A daily count that falls by more than was spent is a new choice, such as fewer copies of a spell.
            peak = min(before.maximum(key), now.left + before.used(key)) if now.daily else before.maximum(key)
            if peak > now.left:
                peaks[key] = peak
    return replace(fresh, spent=spent, peaks=peaks, ongoing=before.ongoing, ended=before.ended)


def check_typed(sheet: Sheet) -> None:
    """Raise `RuleError` for what is probably a slip in a sheet that a person typed, though a tabletop may mean it."""
    for system in SYSTEMS:
        if system.plays(sheet):
            system.check_typed(sheet)


def restock(caster: Caster, sheet: Sheet, rules: HouseRules) -> Caster:
    """The caster under other rules or with other prepared spells. All her spending stays, and it never raises."""
    fresh = rested_caster(sheet, rules)
    changed = replace(fresh, spent=caster.spent, peaks=caster.peaks, ongoing=caster.ongoing, ended=caster.ended)
    # Copies that the old sheet had already counted as spent stay spent too.
    counts = dict.fromkeys(changed.daily_use(), 0) | caster.daily_use()
    used = {key: count for key, count in counts.items() if key in caster.stock and caster.is_daily(key)}
    if rules is not caster.rules and (regrouping := Regrouping.between(sheet, caster.rules, rules)):
        used = regrouping.applied(counts, {})
    return changed.with_used(used)


def rested_caster(sheet: Sheet, rules: HouseRules) -> Caster:
    """A rested caster, from a sheet that was checked before."""
    systems = tuple(system for system in SYSTEMS if system.plays(sheet))
    stock = {key: stock for system in systems for key, stock in system.stock(sheet, rules)}
    daily = {key: one for key, one in stock.items() if one.daily}
    outline = _outline(systems, tuple(key for key in stock if len(key) == 1), frozenset(key[0] for key in daily))
    below_full = tuple(key for key, one in daily.items() if one.full is not None and one.left < one.full)
    return Caster(sheet, rules, outline=outline, stock=stock, below_full=below_full)


@lru_cache(maxsize=256)
def _outline(systems: tuple[System, ...], gauges: tuple[Key, ...], daily_resources: frozenset[str]) -> Outline:
    """Casters share it, since each object that a caster holds lengthens a full garbage collection."""
    names: dict[Key, GaugeNames] = {}
    for (name,) in gauges:
        total, is_part, _ = name.partition(":")
        names[name,] = GaugeNames(name, f"max_{name}", total if is_part else None)
    return Outline(tuple(system.penalty for system in systems), names, daily_resources)


def figures(caster: Caster, rules: HouseRules | None = None) -> list[Line]:
    """The caster's derived numbers, with their working. Without `rules`, they are those that she was enlisted with."""
    if rules is not None and rules != caster.rules:
        caster = restock(caster, caster.sheet, rules)
    return [line for system in SYSTEMS if system.plays(caster.sheet) for line in system.figures(caster)]


def castable(caster: Caster, scene: Scene) -> Castable:
    """All that the caster can do now, with its prices and forms."""
    found = Castable()
    for part in (system.castable(caster, scene) for system in SYSTEMS if system.plays(caster.sheet)):
        found.offers += part.offers
        found.forms |= part.forms
        found.preparing += part.preparing
        found.rests += part.rests
    return found


class Waiting(Struct, frozen=True):
    id: str
    name: str
    secret: bool
    question: str
    choices: list[Choice]


class PublicFigures(Struct, frozen=True):
    penalty: int
    pools: list[Pool]


class Standing(TypedDict):
    """Also has each gauge and its maximum by name, such as `mana` and `max_mana`."""

    id: str
    name: str
    hidden: bool
    penalty: int
    pools: list[Pool]
    statuses: list[Status]
    lasting: list[Lasting]
    pending: list[Waiting]
    running: list[Running]
    public: NotRequired[PublicFigures]
    """What viewers are shown, while that differs."""


def standing(caster: Caster) -> Standing:
    sheet, spent, penalty = caster.sheet, caster.spent, 0
    statuses: list[Status] = []
    for system in SYSTEMS:
        its_penalty = system.penalty(caster)
        penalty += its_penalty
        statuses += system.statuses(caster, its_penalty)
    view: Standing = {
        "id": sheet.id,
        "name": sheet.name,
        "hidden": sheet.hidden,
        "penalty": penalty,
        "pools": [],
        "statuses": statuses,
        "lasting": [],
        "pending": [],
        "running": [],
    }
    by_name: Any = view
    for key, names in caster.outline.gauges.items():
        stock = caster.stock[key]
        left = stock.left - spent[key] if key in spent else stock.left
        # A lowered maximum may leave more spent than there is.
        by_name[names.value] = left = 0 if left < 0 and not stock.overdraws else left
        by_name[names.maximum] = maximum = stock.full or caster.maximum(key)
        if names.total:
            by_name[names.total] += left
            by_name[f"max_{names.total}"] += maximum
        if stock.bar:
            view["pools"].append(Pool.of(names.value, stock.name, left, maximum))
    for spell in caster.ongoing:
        if isinstance(spell, Pending):
            asked = filter(None, (system.ask(caster, spell) for system in SYSTEMS))
            view["pending"] += [Waiting(spell.id, spell.name, spell.secret, *question) for question in asked]
        elif isinstance(spell, Lasting):
            view["lasting"].append(spell)
            # Everyone sees a token's statuses.
            if not spell.secret:
                view["statuses"].append(_status(spell))
        elif spell.in_force:
            view["running"].append(spell)
    return view


def _status(spell: Lasting) -> Status:
    if spell.kind == "slow":
        return Status(spell.id, spell.kind, spell.name, "Cannot move or defend this round.")
    return Status(spell.id, spell.kind, spell.name, f"Ends early: {spell.trigger}" if spell.trigger else "In force.")
