"""Loading a party file again. What changed in the file applies, and all that happened at the table stays."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from spellrules import Caster, HouseRules, Sheet
from spellrules.classes.components import material_key
from spellrules.classes.hit_points import HP, TEMP_HP
from spellrules.classes.uses import uses_key
from spellrules.mana.spellbook import Spellbook
from spellrules.metatholm.sheet import LIFE_FORCE
from spellrules.roster import rested_caster
from spellrules.values import Key

# These have no maximum, so a number in the file is what the caster has now.
_PLAIN_COUNTS = (TEMP_HP[0], material_key("")[0])


class Remaining(NamedTuple):
    left: int
    full: int


def merged(
    in_file: Sheet, last_loaded: Sheet | None, at_table: Sheet, counts: dict[Key, Remaining], rules: HouseRules
) -> Sheet:
    """The sheet to put. `counts` are the table's now, which a new sheet would otherwise replace.

    If what the file last said is unknown, the table's sheet stands in for it, and a hidden caster stays hidden.
    """
    before = last_loaded or replace(at_table, hidden=in_file.hidden and at_table.hidden)
    sheet: Sheet = _merge(_one_row_each(before), _one_row_each(in_file), _one_row_each(at_table))
    old, new = rested_caster(before, rules), rested_caster(in_file, rules)

    def count_of(key: Key) -> Remaining | None:
        if key in counts and key in old.stock and key in new.stock:
            was = _count(old, key)
            # The table's sheet may record wounds or spending, which the file never said.
            if last_loaded is None and key[0] not in _PLAIN_COUNTS:
                was = Remaining(was.full, was.full)
            return _changed(key, was, _count(new, key), counts[key])
        return None if key in new.stock else counts.get(key)

    return _with_counts(sheet, count_of, counts, rules)


def overwritten(in_file: Sheet, at_table: Sheet, counts: dict[Key, Remaining], rules: HouseRules) -> Sheet:
    """The file's sheet with the file's counts. A hidden caster still stays hidden."""
    sheet = replace(_one_row_each(in_file), hidden=in_file.hidden or at_table.hidden)
    return _with_counts(sheet, lambda key: None, counts, rules)


def _count(caster: Caster, key: Key) -> Remaining:
    return Remaining(caster.left(key), caster.maximum(key))


def _changed(key: Key, was: Remaining, now: Remaining, at_table: Remaining) -> Remaining:
    """The table's count after the file's went from `was` to `now`."""
    if was == now:
        return at_table
    full = at_table.full if was.full == now.full else now.full
    if key[0] in _PLAIN_COUNTS or (was.left != now.left and (was.left, now.left) != (was.full, now.full)):
        return Remaining(now.left, full)
    if was.left == now.left or (key == LIFE_FORCE and at_table.left <= 0):
        return Remaining(min(at_table.left, full), full)
    # One number, such as `hp`, gave both. What she has lost stays lost, but a corrected number kills nobody.
    lowest = min(at_table.left, 1 if key in (HP, LIFE_FORCE) else 0)
    return Remaining(min(max(full - (at_table.full - at_table.left), lowest), full), full)


def _merge(before: Any, in_file: Any, at_table: Any) -> Any:
    """The table's value, with the change from `before` to `in_file`. None stands for a value that is absent."""
    if before == in_file:
        return at_table
    if in_file is None or at_table is None or before == at_table:
        return in_file
    if isinstance(in_file, Struct) and before is not None:
        parts = (before, in_file, at_table)
        return replace(
            in_file, **{name: _merge(*(getattr(part, name) for part in parts)) for name in in_file.__struct_fields__}
        )
    if isinstance(in_file, dict):
        before = before or {}
        values = {key: _merge(before.get(key), in_file.get(key), at_table.get(key)) for key in in_file | at_table}
        return {key: value for key, value in values.items() if value is not None}
    if isinstance(in_file, tuple) and all(isinstance(item, Struct) for item in (*in_file, *at_table)):
        return tuple(_merge(_by_identity(before or ()), _by_identity(in_file), _by_identity(at_table)).values())
    return in_file


def _by_identity(items: tuple[Any, ...]) -> dict[object, Any]:
    """A spell may be listed at two levels. A class has no id, and its level is what changes."""
    return {
        (item.id or item.name, getattr(item, "level", None)) if hasattr(item, "id") else item.name: item
        for item in items
    }


def _one_row_each(sheet: Sheet) -> Sheet:
    books = (replace(book, prepared=tuple(book.rows_added_up().values())) for book in sheet.spellbooks)
    return replace(sheet, spellbooks=tuple(books))


def _with_counts(
    sheet: Sheet, count_of: Callable[[Key], Remaining | None], counts: dict[Key, Remaining], rules: HouseRules
) -> Sheet:
    """Writes the counts that a sheet carries. Where `count_of` gives None, the sheet's own count is right."""
    caster = rested_caster(sheet, rules)

    def fields(key: Key, left: str, full: str | None = None) -> dict[str, int]:
        stock = caster.stock.get(key)
        if not (stock and stock.on_sheet):
            return {}
        count = count_of(key) or _count(caster, key)
        # Without a stated maximum, the table would keep the highest that it has ever been sent.
        is_implied = stock.full is None and count.left == count.full >= counts.get(key, count).full
        return {left: count.left} | ({full: count.full} if full and not is_implied else {})

    def with_copies(book: Spellbook) -> Spellbook:
        rows = (replace(row, **fields(book.copies(row.id, row.level), "count", "per_day")) for row in book.prepared)
        return replace(book, prepared=tuple(rows))

    materials = sheet.gear.materials and {
        name: fields(material_key(name), name).get(name, count) for name, count in sheet.gear.materials.items()
    }
    return replace(
        sheet,
        **fields(HP, "hp", "max_hp"),
        **fields(TEMP_HP, "temp_hp"),
        spellbooks=tuple(map(with_copies, sheet.spellbooks)),
        special_abilities=tuple(replace(each, **fields(uses_key(each), "left")) for each in sheet.special_abilities),
        gear=replace(sheet.gear, materials=materials),
        metatholm=sheet.metatholm and replace(sheet.metatholm, **fields(LIFE_FORCE, "life_force", "max_life_force")),
    )
