"""What the table's rules make of one sheet: each book's costs and limits, and the size of each pool.

It is worked out once for a sheet and a set of rules, so that a cast only looks things up.
"""

from msgspec import Struct

from spellrules.caster import Caster
from spellrules.classes import figures
from spellrules.errors import RuleError
from spellrules.mana.slots import daily_slots, find_book
from spellrules.mana.spellbook import MANA, Spellbook
from spellrules.points.format import CheckBonus
from spellrules.points.formula import Lookup
from spellrules.points.layers import class_key
from spellrules.points.model import ClassRule, PointRules
from spellrules.sheet import Sheet
from spellrules.values import TOP_LEVEL, Key

_NO_COLUMN = ClassRule()
_TOP_CLASS_LEVEL = 20


class _Lacking(RuleError):
    """The sheet lacks something that only some rules need."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "house_rules")


class CheckOption(Struct, frozen=True, gc=False):
    """One bonus with which the rules' check may be rolled."""

    id: CheckBonus
    name: str
    bonus: int


class BookFigures(Struct, kw_only=True, gc=False):
    book: Spellbook
    rules: PointRules
    class_key: str
    column: ClassRule
    slots: dict[int, int]
    levels: tuple[int, ...]
    """The levels above 0 that it can cast."""
    values: dict[str, int]
    """What the names of a formula stand for in this book."""
    costs: tuple[int, ...]
    has_limits: bool
    """Whether any of its casts count towards a daily limit."""
    pool: Key = MANA
    points: int = 0
    bonus_points: int = 0
    check_options: tuple[CheckOption, ...] = ()
    surcharges: dict[tuple[int, bool], tuple[int, str]] = {}
    """The costs of unprepared spells that have been worked out, with their reasons."""

    @property
    def concentration(self) -> int:
        stated = self.book.concentration
        return self.values["caster_level"] + self.values["mod"] if stated is None else stated

    def cost(self, level: int) -> int:
        return self.costs[level] if level <= TOP_LEVEL else self.rules.cost.amount(self.values | {"level": level})

    def first_level(self, level: int) -> int:
        """The lowest class level that can cast spells of this level."""
        if highest := self.column.highest:
            for row in range(1, _TOP_CLASS_LEVEL + 1):
                if highest.amount(self.values | {"class_level": row, "caster_level": row}) >= level:
                    return row
        return max(2 * level - 1, 1)


class PoolFigures(Struct, frozen=True, gc=False):
    name: str
    values: dict[str, int]
    """What the names of a formula stand for in this pool."""


class CasterFigures(Struct, frozen=True, kw_only=True, gc=False):
    rules: PointRules
    books: dict[str, BookFigures] = {}
    pools: dict[Key, PoolFigures] = {}
    values: dict[str, int] = {}
    """What the names of a formula stand for in all her pools together."""
    fault: RuleError | None = None
    """What the sheet lacks that the rules need. She then has no pool."""

    def raise_any_fault(self) -> None:
        if self.fault:
            raise RuleError(str(self.fault), self.fault.code)


def figures_of(sheet: Sheet, rules: PointRules) -> CasterFigures:
    found: CasterFigures | None = sheet.derived.get(CasterFigures)
    if found is None or found.rules is not rules:
        try:
            found = _work_out(sheet, rules)
        except RuleError as error:
            found = CasterFigures(rules=rules, fault=RuleError(str(error), error.code))
        sheet.derived[CasterFigures] = found
    return found


def book_figures(caster: Caster, id: str | None) -> BookFigures:
    """Raises `RuleError` if she has no such book, or lacks what the rules need."""
    found = figures_of(caster.sheet, caster.rules.points)
    if id in found.books:
        return found.books[id]
    book = find_book(caster.sheet, id)
    found.raise_any_fault()
    return found.books[book.id]


def own_pool(book: str) -> Key:
    """The key of a book's own pool. Even where pools are separate, her first book's is `MANA`."""
    return (f"{MANA[0]}:{book}",)


def is_pool(key: Key) -> bool:
    return key[0].partition(":")[0] == MANA[0]


def _work_out(sheet: Sheet, rules: PointRules) -> CasterFigures:
    if not sheet.spellbooks:
        return CasterFigures(rules=rules)
    if rules.check and "reflex" in rules.check.roll and "reflex" not in figures.known_saves(sheet):
        raise _Lacking(f"{sheet.name} needs `reflex` under `saves`, since this table's rules roll it.")
    books = {book.id: _book(sheet, book, rules) for book in sheet.spellbooks}
    with_own_slots = [book.id for book in sheet.spellbooks if not book.slots_from]
    separate = rules.separate_pools and len(with_own_slots) > 1
    sharing: dict[Key, list[BookFigures]] = {}
    for one in books.values():
        slots_from = one.book.slots_from or one.book.id
        if separate and slots_from != with_own_slots[0]:
            one.pool = own_pool(slots_from)
        sharing.setdefault(one.pool, []).append(one)
    pools = {}
    for key, its_books in sharing.items():
        name = f"{rules.pool_name} ({its_books[0].book.title})" if separate else rules.pool_name
        pools[key] = PoolFigures(name, _together(its_books))
        for one in its_books:
            one.values["maximum"] = pools[key].values["maximum"]
            if "maximum" in rules.cost.names:
                one.costs = _costs(rules, one.values)
    values = _together(list(books.values())) if separate else pools[MANA].values
    return CasterFigures(rules=rules, books=books, pools=pools, values=values)


def _together(books: list[BookFigures]) -> dict[str, int]:
    """Several books have the sum of their points and slots, and the best of each other figure."""
    values = {name: max(one.values[name] for one in books) for name in ("caster_level", "mod", "highest")}
    values["slot_value"] = sum(one.values["slot_value"] for one in books if not one.book.slots_from)
    values["maximum"] = sum(one.points + one.bonus_points for one in books)
    return values


def _book(sheet: Sheet, book: Spellbook, rules: PointRules) -> BookFigures:
    names = [book.class_name] if book.class_name else [book.title, book.id]
    key = next((key for name in names if (key := class_key(name)) in rules.classes), class_key(names[0]))
    column = rules.classes.get(key, _NO_COLUMN)
    pool = column.pool or rules.pool
    parts: list[Lookup | None] = [column.highest, column.cantrips_per_day]
    if not book.slots_from:
        if pool is None:
            raise _Lacking(_lacks_class(sheet, book, rules))
        parts += [pool, rules.bonus_pool]
    needed = rules.names.union(*(part.names for part in parts if part))
    level = _stated_caster_level(sheet, book)
    _require(sheet, book, needed, has_level=level is not None)

    slots = daily_slots(sheet, book)
    level = figures.character_level(sheet) if level is None else level
    values = {
        "caster_level": level,
        "class_level": level if book.class_level is None else book.class_level,
        "mod": figures.modifier(sheet, book.ability) if book.ability else 0,
        "maximum": 0,
    }
    if column.highest:
        levels = tuple(range(1, min(column.highest.amount(values), TOP_LEVEL) + 1))
    elif slots or "slot_value" in needed or book.slots_from:
        levels = tuple(level for level in slots if level)
    else:
        levels = tuple(range(1, TOP_LEVEL + 1))
    values["highest"] = max(levels, default=0)
    costs = _costs(rules, values)
    values["slot_value"] = sum(count * costs[level] for level, count in slots.items())
    found = BookFigures(
        book=book,
        rules=rules,
        class_key=key,
        column=column,
        slots=slots,
        levels=levels,
        values=values,
        costs=costs,
        has_limits=bool(rules.once_per_rest or column.cantrips_per_day),
    )
    if pool and not book.slots_from:
        found.points, found.bonus_points = pool.amount(values), rules.bonus_pool.amount(values)
    if rules.check:
        found.check_options = tuple(_check_option(sheet, found, id) for id in rules.check.roll)
    return found


def _check_option(sheet: Sheet, book: BookFigures, id: CheckBonus) -> CheckOption:
    if id == "ability":
        return CheckOption(id, (book.book.ability or id).title(), book.values["mod"])
    if id == "concentration":
        return CheckOption(id, "Concentration", book.concentration)
    return CheckOption(id, figures.save_name(sheet, id), figures.save_total(sheet, id))


def _costs(rules: PointRules, values: dict[str, int]) -> tuple[int, ...]:
    return tuple([rules.cost.amount(values | {"level": level}) for level in range(TOP_LEVEL + 1)])


def _stated_caster_level(sheet: Sheet, book: Spellbook) -> int | None:
    """The book's, else the level of the class that the book is named for, else the character's."""
    if book.caster_level is not None:
        return book.caster_level
    if book.class_level is not None:
        return book.class_level
    names = {class_key(name) for name in (book.class_name, book.id, book.title) if name}
    for taken in sheet.classes:
        if class_key(taken.name) in names:
            return taken.level
    return figures.character_level(sheet) if sheet.level or sheet.classes else None


def _require(sheet: Sheet, book: Spellbook, needed: frozenset[str], *, has_level: bool) -> None:
    whose = f"The spellbook {book.title} of {sheet.name}"
    lacks_ability = "mod" in needed and book.ability is None
    if "slot_value" in needed and book.slots is None and book.base_slots is None and not book.slots_from:
        raise RuleError(f"{whose} needs one of `slots`, `base_slots` and `slots_from`.", "bad_request")
    if not has_level and needed & {"caster_level", "class_level"}:
        also, them = (" and its casting `ability`", "them") if lacks_ability else ("", "it")
        raise _Lacking(f"{whose} needs a `caster_level`{also}, since this table's rules use {them}.")
    if lacks_ability:
        raise _Lacking(f"{whose} needs its casting `ability`, since this table's rules use its modifier.")
    if "mod" in needed and book.ability not in sheet.abilities:
        raise _Lacking(f"{whose} casts with `{book.ability}`, so that score is needed under `abilities`.")


def _lacks_class(sheet: Sheet, book: Spellbook, rules: PointRules) -> str:
    has = f"has the `class` {book.class_name}" if book.class_name else "needs a `class`"
    known = ", ".join({name: None for column in rules.classes.values() if column.pool for name in column.names})
    return (
        f"The spellbook {book.title} of {sheet.name} {has}, and this table's rules give points only to these: {known}. "
        "Choose one of them, or add a [[class]] to the house rules."
    )
