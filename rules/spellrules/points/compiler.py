"""Turns the keys in force into `PointRules`, or refuses them with an error that names the key."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from msgspec import json

from spellrules.points.formula import MAX_LENGTH, MAX_VALUE, BadRule, BonusTable, Column, Formula, Lookup, nearest
from spellrules.points.layers import BY_CLASS, Keys, class_key, merged
from spellrules.points.model import (
    Band,
    CheckRule,
    ClassRule,
    Effect,
    NaturalRule,
    PointRules,
    RandomTable,
    RecoveryRule,
    SurgeRule,
)
from spellrules.points.ranges import RangeCheck
from spellrules.values import TOP_LEVEL

# The names that each kind of formula may use.
_BOOK = ("caster_level", "mod")
_POOL = (*_BOOK, "slot_value", "highest")
_CASTER = (*_POOL, "maximum")
_COST = ("level", *_BOOK, "highest", "maximum")
_PRICE = ("level", "cost", *_CASTER)
_CAST = (*_PRICE, "missing")


@lru_cache(maxsize=16)
def compiled(written: bytes) -> PointRules:
    """`written` is a table's own keys as JSON, so that tables with the same rules share the work. Raises `BadRule`."""
    return _Compiler(merged(json.decode(written))).rules()


class _Compiler:
    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        self._ranges = RangeCheck()
        self._tables = {name.casefold(): RandomTable(name, tuple(lines)) for name, lines in keys["tables"].items()}

    def rules(self) -> PointRules:
        keys = self._keys
        cost, check, surge, recovery = self._cost(), self._check(), self._surge(), self._recovery()
        pool = None if keys["pool"] == BY_CLASS else self._by_class_level("pool", keys["pool"], _POOL)
        bonus, classes = self._bonus_pool(), self._classes()
        pools = [part for part in (pool, bonus, *(column.pool for column in classes.values())) if part]
        if pool is None and not any(column.pool for column in classes.values()):
            raise BadRule("pool", f'it is "{BY_CLASS}", but no [[class]] has a `pool`.')
        if "maximum" in cost.names and any("slot_value" in part.names for part in pools):
            raise BadRule("cost", "it cannot use `maximum` while the pool uses `slot_value`, which depends on it.")
        thresholds = tuple(
            (self._amount(f"threshold {number} > at_most", row["at_most"], _CASTER), _condition(row["condition"]))
            for number, row in enumerate(keys["threshold"], 1)
        )
        hit_point_cost = self._price("hit_point_cost", _CAST)
        penalty = self._amount("deficit_penalty", keys["deficit_penalty"], ("missing", *_CASTER))
        spell_penalty = self._amount("deficit_spell_penalty", keys["deficit_spell_penalty"], _CAST)
        discard_cost, unprepared_cost = self._price("discard_cost", _PRICE), self._price("unprepared_cost", _PRICE)
        max_extra = self._optional(keys, "max_extra", (*_PRICE, "first_level"))
        min_score = self._optional(keys, "min_score", ("level",))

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
            has_pool=not all(map(_is_zero, [cost, *pools])) or max_extra is not None,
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

    def _formula(self, key: str, term: str | int, names: Collection[str], *, low: int = -MAX_VALUE) -> Formula:
        formula = Formula(key, str(term), names)
        self._ranges.require(formula, low=low)
        return formula

    def _amount(self, key: str, term: str | int, names: Collection[str]) -> Formula:
        """Where a caster's figures make it negative it counts as 0, but a plain negative number is a mistake."""
        formula = self._formula(key, term, names)
        if not formula.names and formula({}) < 0:
            raise BadRule(key, f'"{formula.text}" is negative. Write its size, without the minus sign.')
        return formula

    def _price(self, key: str, names: Collection[str]) -> Formula:
        return self._formula(key, self._keys[key], names, low=0)

    def _optional(self, section: Keys, key: str, names: Collection[str], where: str = "") -> Formula | None:
        """None for a key that is left out or 0."""
        formula = self._amount(where + key, section.get(key, 0), names) if section.get(key, 0) != 0 else None
        return None if formula is None or _is_zero(formula) else formula

    def _cost(self) -> Lookup:
        cost = _listed("cost", self._keys["cost"])
        if isinstance(cost, str | int):
            return self._price("cost", _COST)
        if len(cost) != TOP_LEVEL + 1:
            raise BadRule("cost", f"the list has {len(cost)} numbers. It needs 10, for spell levels 0 to 9.")
        return Column(cost, "level", first=0)

    def _by_class_level(self, key: str, value: str | int | Sequence[int], names: Collection[str]) -> Lookup:
        value = _listed(key, value)
        if isinstance(value, str | int):
            return self._amount(key, value, names)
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
        return self._amount("bonus_pool", bonus, _POOL) if isinstance(bonus, str | int) else BonusTable(bonus)

    def _classes(self) -> dict[str, ClassRule]:
        classes: dict[str, ClassRule] = {}
        for number, row in enumerate(self._keys["class"], 1):
            where = f"class {number} > "
            cantrips = row.get("cantrips_per_day")
            column = ClassRule(
                names=tuple(row["names"]),
                pool=self._by_class_level(where + "pool", row["pool"], _POOL) if "pool" in row else None,
                highest=self._by_class_level(where + "highest", row["highest"], _BOOK) if "highest" in row else None,
                cantrips_per_day=None
                if cantrips is None
                else self._amount(where + "cantrips_per_day", cantrips, _BOOK),
            )
            for name in map(class_key, row["names"]):
                if classes.setdefault(name, column) is not column:
                    raise BadRule(where + "names", f"`{name}` already has a column.")
        return classes

    def _recovery(self) -> RecoveryRule:
        section = self._keys["recovery"]
        long, short, hour = (
            self._amount(f"recovery > {key}", section[key], _CASTER) for key in ("long", "short", "hour")
        )
        steps = tuple(
            (row["hours"], self._amount(f"recovery > step {number} > rises_to", row["rises_to"], _CASTER))
            for number, row in enumerate(section["step"], 1)
        )
        return RecoveryRule(long=long, short=short, hour=hour, steps=steps)

    def _check(self) -> CheckRule | None:
        section = self._keys["check"]
        bands: dict[int, Band] = {}
        for number, row in enumerate(section["result"], 1):
            where = f"check > result {number} > "
            if row["missed_by"] in bands:
                raise BadRule(where + "missed_by", f"another result is already for {row['missed_by']}.")
            bands[row["missed_by"]] = Band(row["missed_by"], row["outcome"], self._effect(where, row))
        bands.setdefault(0, Band(0, "cast", Effect()))
        check = CheckRule(
            when=section["when"],
            roll=tuple(dict.fromkeys(section["roll"])),
            dc=self._formula("check > dc", section["dc"], _CAST),
            bonus=self._optional(section, "bonus", _CAST, "check > "),
            penalty=self._amount("check > penalty", section["penalty"], _CAST),
            naturals=section["naturals"],
            bands=tuple(bands[missed_by] for missed_by in sorted(bands)),
            additions={
                die: NaturalRule(row.get("outcome"), self._effect(f"natural_{die} > ", row))
                for die in (1, 20)
                if (row := self._keys.get(f"natural_{die}"))
            },
        )
        can_overdraw = self._keys["when_short"] in ("deficit", "overcast")
        return check if check.when == "always" or (check.when == "overdrawn" and can_overdraw) else None

    def _surge(self) -> SurgeRule | None:
        section = self._keys["surge"]
        dice = [section["die"]] if isinstance(section["die"], int) else section["die"]
        if not all(2 <= sides <= 100 for sides in dice):
            raise BadRule("surge > die", "a die has from 2 to 100 sides.")
        effect = self._effect("surge > ", section)
        at_most = self._optional(section, "at_most", ("casts", *_CAST), "surge > ")
        if at_most is None:
            return None
        return SurgeRule(
            at_most=at_most,
            die=Column(dice, "casts", first=0),
            from_level=section["from_level"],
            effect=effect,
        )

    def _effect(self, where: str, row: Keys) -> Effect:
        table = row.get("table", "")
        if table and table.casefold() not in self._tables:
            raise BadRule(where + "table", f"there is no `{table}` under [tables]. {nearest(table, self._tables)}")
        dice = self._optional(row, "damage_dice", _CAST, where)
        if dice and "damage_die" not in row:
            raise BadRule(where + "damage_die", "it is needed with `damage_dice`, as in damage_die = 6.")
        if "damage_die" in row and "damage_dice" not in row:
            raise BadRule(where + "damage_dice", "it is needed with `damage_die`, as in damage_dice = 2.")
        condition = _condition(row.get("condition", ""))
        if condition == "exhaustion":
            raise BadRule(where + "condition", "exhaustion has levels, so write it as exhaustion = 1.")
        return Effect(
            damage=self._optional(row, "damage", _CAST, where),
            damage_dice=dice,
            damage_die=row.get("damage_die", 0),
            points=self._formula(where + "points", row["points"], _CAST) if row.get("points") else None,
            penalty=self._optional(row, "penalty", _CAST, where),
            exhaustion=self._optional(row, "exhaustion", _CAST, where),
            condition=condition,
            lose_spell=row.get("lose_spell", False),
            table=self._tables.get(table.casefold()),
            text=row.get("text", ""),
            classes=frozenset(map(class_key, row.get("classes", ()))),
        )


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


def _is_zero(part: Lookup) -> bool:
    return isinstance(part, Formula) and not part.names and part({}) == 0


def _unit(name: str) -> str:
    """`Mana` becomes `mana`, but `Ki Points` and `MP` stay as they are."""
    return name.lower() if name == name.capitalize() else name


def _condition(name: str) -> str:
    return name.strip().lower()
