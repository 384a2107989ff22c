"""Compiles the parts of house rules that roll dice: the check, the surge and their consequences."""

from spellrules.points.formula import BadRule, Column
from spellrules.points.formula_reader import CAST_NAMES, FormulaReader, condition_id
from spellrules.points.layers import Keys, class_key
from spellrules.points.model import Band, CheckRule, Effect, NaturalRule, RandomTable, SurgeRule
from spellrules.suggestions import suggestion


class RollCompiler:
    def __init__(self, keys: Keys, read: FormulaReader) -> None:
        self._keys = keys
        self._read = read
        self._tables = {name.casefold(): RandomTable(name, tuple(lines)) for name, lines in keys["tables"].items()}

    def check(self) -> CheckRule | None:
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
            dc=self._read.formula("check > dc", section["dc"], CAST_NAMES),
            bonus=self._read.optional(section, "bonus", CAST_NAMES, "check > "),
            penalty=self._read.amount("check > penalty", section["penalty"], CAST_NAMES),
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

    def surge(self) -> SurgeRule | None:
        section = self._keys["surge"]
        dice = [section["die"]] if isinstance(section["die"], int) else section["die"]
        if not all(2 <= sides <= 100 for sides in dice):
            raise BadRule("surge > die", "a die has from 2 to 100 sides.")
        effect = self._effect("surge > ", section)
        at_most = self._read.optional(section, "at_most", ("casts", *CAST_NAMES), "surge > ")
        if at_most is None:
            return None
        return SurgeRule(
            at_most=at_most, die=Column(dice, "casts", first=0), from_level=section["from_level"], effect=effect
        )

    def _effect(self, where: str, row: Keys) -> Effect:
        table = row.get("table", "")
        if table and table.casefold() not in self._tables:
            raise BadRule(where + "table", f"there is no `{table}` under [tables]. {suggestion(table, self._tables)}")
        dice = self._read.optional(row, "damage_dice", CAST_NAMES, where)
        if dice and "damage_die" not in row:
            raise BadRule(where + "damage_die", "it is needed with `damage_dice`, as in damage_die = 6.")
        if "damage_die" in row and "damage_dice" not in row:
            raise BadRule(where + "damage_dice", "it is needed with `damage_die`, as in damage_dice = 2.")
        condition = condition_id(where + "condition", row.get("condition", ""))
        if condition == "exhaustion":
            raise BadRule(where + "condition", "exhaustion has levels, so write it as exhaustion = 1.")
        return Effect(
            damage=self._read.optional(row, "damage", CAST_NAMES, where),
            damage_dice=dice,
            damage_die=row.get("damage_die", 0),
            points=self._read.formula(where + "points", row["points"], CAST_NAMES) if row.get("points") else None,
            penalty=self._read.optional(row, "penalty", CAST_NAMES, where),
            exhaustion=self._read.optional(row, "exhaustion", CAST_NAMES, where),
            condition=condition,
            lose_spell=row.get("lose_spell", False),
            table=self._tables.get(table.casefold()),
            text=row.get("text", ""),
            classes=frozenset(map(class_key, row.get("classes", ()))),
        )
