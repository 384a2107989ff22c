"""Turns the keys in force into `PointRules`, or refuses them with an error that names the key."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from msgspec import json

from spellrules.points.formula import MAX_LENGTH, MAX_VALUE, BadRule, BonusTable, Column, Formula, Lookup
from spellrules.points.formula_reader import (
    BOOK_NAMES,
    CAST_NAMES,
    CASTER_NAMES,
    COST_NAMES,
    POOL_NAMES,
    PRICE_NAMES,
    FormulaReader,
    condition_id,
    is_zero,
)
from spellrules.points.layers import BY_CLASS, Keys, class_key, is_by_class, merged
from spellrules.points.model import ClassRule, PointRules, RecoveryRule
from spellrules.points.roll_compiler import RollCompiler
from spellrules.values import TOP_LEVEL


@lru_cache(maxsize=16)
def compiled(written: bytes) -> PointRules:
    """`written` is a table's own keys as JSON, so that tables with the same rules share the work. Raises `BadRule`."""
    return _Compiler(merged(json.decode(written))).rules()


class _Compiler:
    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        self._read = FormulaReader()

    def rules(self) -> PointRules:
        keys = self._keys
        rolls = RollCompiler(keys, self._read)
        cost, check, surge, recovery = self._cost(), rolls.check(), rolls.surge(), self._recovery()
        pool = None if is_by_class(keys["pool"]) else self._by_class_level("pool", keys["pool"], POOL_NAMES)
        bonus, classes = self._bonus_pool(), self._classes()
        pools = [part for part in (pool, bonus, *(column.pool for column in classes.values())) if part]
        if pool is None and not any(column.pool for column in classes.values()):
            raise BadRule("pool", f'it is "{BY_CLASS}", but no [[class]] has a `pool`.')
        if "maximum" in cost.names and any("slot_value" in part.names for part in pools):
            raise BadRule("cost", "it cannot use `maximum` while the pool uses `slot_value`, which depends on it.")
        thresholds = tuple(
            (
                self._read.amount(f"threshold {number} > at_most", row["at_most"], CASTER_NAMES),
                condition_id(f"threshold {number} > condition", row["condition"]),
            )
            for number, row in enumerate(keys["threshold"], 1)
        )
        hit_point_cost = self._price("hit_point_cost", CAST_NAMES)
        penalty = self._read.amount("deficit_penalty", keys["deficit_penalty"], ("missing", *CASTER_NAMES))
        spell_penalty = self._read.amount("deficit_spell_penalty", keys["deficit_spell_penalty"], CAST_NAMES)
        discard_cost = self._price("discard_cost", PRICE_NAMES)
        unprepared_cost = self._price("unprepared_cost", PRICE_NAMES)
        max_extra = self._read.optional(keys, "max_extra", (*PRICE_NAMES, "first_level"))
        min_score = self._read.optional(keys, "min_score", ("level",))

        effects = [surge.effect] if surge else []
        used: list[Lookup | None] = [cost, hit_point_cost, penalty, spell_penalty, discard_cost, unprepared_cost]
        used += [max_extra, recovery.long, recovery.short, recovery.hour, surge.at_most if surge else None]
        used += [formula for _, formula in recovery.steps] + [formula for formula, _ in thresholds]
        if check:
            effects += [band.effect for band in check.bands] + [rule.effect for rule in check.additions.values()]
            used += [check.dc, check.bonus, check.penalty]
        for effect in effects:
            used += [effect.damage, effect.damage_dice, effect.points, effect.penalty, effect.exhaustion]
        names = {name for formula in used if formula for name in formula.names}
        if min_score or (check and "ability" in check.roll):
            names.add("mod")
        return PointRules(
            pool_name=keys["pool_name"],
            unit=_unit(keys["pool_name"]),
            has_pool=not all(map(is_zero, [cost, *pools])) or max_extra is not None,
            cost=cost,
            pool=pool,
            bonus_pool=bonus,
            separate_pools=keys["separate_pools"],
            classes=classes,
            when_short=keys["when_short"],
            hit_point_cost=hit_point_cost,
            deficit_penalty=penalty,
            deficit_spell_penalty=spell_penalty,
            stack_penalties=keys["stack_penalties"],
            once_per_rest=self._once_per_rest(),
            max_extra=max_extra,
            min_score=min_score,
            keep_prepared=keys["keep_prepared"],
            raise_when_casting=keys["raise_when_casting"],
            unprepared=keys["unprepared"],
            discard_cost=discard_cost,
            unprepared_cost=unprepared_cost,
            recovery=recovery,
            thresholds=thresholds,
            check=check,
            surge=surge,
            effects=tuple(effects),
            rolls_every_cast=surge is not None or (check is not None and check.when == "always"),
            loses_spells=any(effect.lose_spell for effect in effects),
            leaves_conditions=any(effect.condition or effect.exhaustion for effect in effects),
            names=frozenset(names),
        )

    def _price(self, key: str, names: Collection[str]) -> Formula:
        return self._read.formula(key, self._keys[key], names, low=0)

    def _cost(self) -> Lookup:
        cost = _listed("cost", self._keys["cost"])
        if isinstance(cost, str | int):
            return self._price("cost", COST_NAMES)
        if len(cost) != TOP_LEVEL + 1:
            raise BadRule("cost", f"the list has {len(cost)} numbers. It needs 10, for spell levels 0 to 9.")
        return Column(cost, "level", first=0)

    def _by_class_level(self, key: str, value: str | int | Sequence[int], names: Collection[str]) -> Lookup:
        value = _listed(key, value)
        if isinstance(value, str | int):
            return self._read.amount(key, value, names)
        return Column(value, "class_level", first=1)

    def _once_per_rest(self) -> frozenset[int]:
        levels = self._keys["once_per_rest"]
        if isinstance(levels, str):
            if not re.fullmatch(r"([0-9]([,\s]+|$))*", levels.strip()):
                raise BadRule("once_per_rest", "it is a list of spell levels from 0 to 9, such as [6, 7, 8, 9].")
            levels = map(int, re.findall("[0-9]", levels))
        return frozenset(levels)

    def _bonus_pool(self) -> Lookup:
        bonus = self._keys["bonus_pool"]
        return self._read.amount("bonus_pool", bonus, POOL_NAMES) if isinstance(bonus, str | int) else BonusTable(bonus)

    def _classes(self) -> dict[str, ClassRule]:
        classes: dict[str, ClassRule] = {}
        for number, row in enumerate(self._keys["class"], 1):
            where = f"class {number} > "
            parts = {
                key: self._by_class_level(where + key, row[key], names)
                for key, names in (("pool", POOL_NAMES), ("highest", BOOK_NAMES), ("cantrips_per_day", BOOK_NAMES))
                if key in row
            }
            column = ClassRule(names=tuple(row["names"]), **parts)
            for name in map(class_key, row["names"]):
                if classes.setdefault(name, column) is not column:
                    raise BadRule(where + "names", f"`{name}` already has a column.")
        return classes

    def _recovery(self) -> RecoveryRule:
        section = self._keys["recovery"]
        long, short, hour = (
            self._read.amount(f"recovery > {key}", section[key], CASTER_NAMES) for key in ("long", "short", "hour")
        )
        steps = tuple(
            (row["hours"], self._read.amount(f"recovery > step {number} > rises_to", row["rises_to"], CASTER_NAMES))
            for number, row in enumerate(section["step"], 1)
        )
        return RecoveryRule(long=long, short=short, hour=hour, steps=steps)


def _listed(key: str, value: str | int | Sequence[int]) -> str | int | Sequence[int]:
    """A list may be typed into a form's text field, with commas between its numbers."""
    if (
        isinstance(value, str)
        and len(value) <= MAX_LENGTH
        and re.fullmatch(r"[\s\[]*[0-9]+(\s*,\s*[0-9]+)+[\s\]]*", value)
    ):
        numbers = [int(number) for number in re.findall("[0-9]+", value)]
        if max(numbers) > MAX_VALUE or re.search(",0[0-9]", value):
            raise BadRule(key, f"write numbers up to {MAX_VALUE}, with no commas inside them.")
        return numbers
    return value


def _unit(name: str) -> str:
    """`Mana` becomes `mana`, but `Ki Points` and `MP` stay as they are."""
    return name.lower() if name == name.capitalize() else name
