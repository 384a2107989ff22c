"""A spellcaster's spells, running spells and items, with their prices and forms."""

from collections.abc import Iterator

from msgspec.structs import replace

from spellrules.caster import Caster
from spellrules.classes.castable import SITUATION_FIELDS, uses_note
from spellrules.classes.sheet import SpecialAbility
from spellrules.classes.spell import Spell
from spellrules.classes.uses import has_use
from spellrules.mana.conditions import lost_key
from spellrules.mana.obstacles import paying_obstacles
from spellrules.mana.pools import BookFigures, CasterFigures
from spellrules.mana.prepare import preparing
from spellrules.mana.price import listed_price, needs_preparing, prepared_price, unprepared_price
from spellrules.mana.recovery import useful_rests
from spellrules.mana.running import running_spells
from spellrules.offers import SECRET, Castable, Field, FieldOption, Offer, dice_field
from spellrules.values import TOP_LEVEL, in_units

_SPELL_FIELDS = [
    Field(("spell", "name"), "Spell's name", "text", required=True),
    Field(("spell", "level"), "Level", "number", min=0, max=TOP_LEVEL, required=True),
]
_REPEATABLE = Field(
    ("spell", "repeatable"), "It can be used again without a new cast, like Call Lightning", "flag", advanced=True
)
_ITEMS = "Items and features"


def castable(caster: Caster, figures: CasterFigures) -> Castable:
    figures.raise_any_fault()
    books = list(figures.books.values())
    offers = list(_running(caster))
    for book in books:
        offers += _spells(caster, book)
    for ability in caster.sheet.special_abilities:
        if ability.gives == "recall":
            offers += _recalls(caster, books, ability)
        elif ability.gives in ("slots", "points"):
            offers += _regains(caster, books, ability)
    form = _cast_form(caster, figures)
    return Castable(
        offers=offers,
        forms={"spell": form, "spell_open": _SPELL_FIELDS + form, "plain": [SECRET], "none": []},
        preparing=[preparing(caster, book) for book in books if book.book.casting != "spontaneous"],
        rests=useful_rests(figures),
    )


def _cast_form(caster: Caster, figures: CasterFigures) -> list[Field]:
    rules, raised = figures.rules, "Levels above its own" if caster.sheet.fifth_edition else "Levels of metamagic"
    form = [Field(("metamagic",), raised, "number", min=0, max=TOP_LEVEL, advanced=not caster.sheet.fifth_edition)]
    items = [one for one in caster.sheet.special_abilities if one.gives == "free_cast"]
    if items:
        options = tuple(FieldOption(one.id, f"{one.name} ({uses_note(caster, one)})") for one in items)
        form.append(Field(("ability",), "Cast it free with", "choice", options))
    rolls = [f"the {rules.check.noun}'s d20 and the dice of what it brings"] if rules.check else []
    rolls += ["concentration", "spell failure", "spell resistance", *(["the surge roll"] if rules.surge else [])]
    return [
        *form,
        Field(("free",), "Free: no cost and no preparation", "flag", advanced=True, gm_only=True),
        _REPEATABLE,
        *SITUATION_FIELDS,
        dice_field(f"Give those that this cast needs, in this order: {', '.join(rolls)}."),
        SECRET,
    ]


def _running(caster: Caster) -> Iterator[Offer]:
    for spell in running_spells(caster):
        yield Offer(
            id=f"running/{spell.id}",
            name=spell.name,
            group="Running spells",
            note="paid for, not yet played" if spell.unplayed else "use it again",
            request={"type": "continue_spell", "caster": caster.sheet.id, "cast": spell.id},
            form="none",
        )


def _spells(caster: Caster, figures: BookFigures) -> Iterator[Offer]:
    book, caster_id = figures.book, caster.sheet.id
    lost = {key[-1] for key in caster.spent if key == lost_key(book.id, key[-1])}
    at_will = {spell.id for spell in book.spells if spell.at_will}
    prepared_lower: set[str] = set()
    for level, names in book.names_by_level.items():
        group = f"{book.title}, level {level}" if level else f"{book.title}, cantrips"
        copies = {key[2]: left for key in book.prepared_by_level.get(level, ()) if (left := caster.left(key)) > 0}
        # A book may have thousands of spells, and those that agree in these few things have the same price and note.
        priced: dict[tuple[int, ...], tuple[str, str, bool]] = {}
        for id, name in names.items():
            kind = (copies.get(id, 0), id in prepared_lower, id in lost, id in at_will)
            if kind not in priced:
                priced[kind] = _price_and_note(caster, figures, book.identified(Spell(id=id, name=name, level=level)))
            price, note, available = priced[kind]
            # The book supplies the rest of the spell.
            spell = {"id": id, "name": name, "level": level}
            yield Offer(
                id=f"spell/{book.id}/{id}/{level}",
                name=name,
                group=group,
                price=price,
                note=note,
                available=available,
                request={"type": "cast", "caster": caster_id, "spellbook": book.id, "spell": spell},
                quote="quote",
                form="spell",
            )
        prepared_lower.update(copies)
    yield Offer(
        id=f"spell/{book.id}",
        name="Another spell",
        group=book.title,
        request={"type": "cast", "caster": caster_id, "spellbook": book.id},
        quote="quote",
        form="spell_open",
        open=True,
    )


def _price_and_note(caster: Caster, figures: BookFigures, spell: Spell) -> tuple[str, str, bool]:
    """The `price`, `note` and `available` of a spell's offer."""
    book, level = figures.book, spell.level
    if spell.at_will and level:
        return "", "at will", True
    price, note = listed_price(figures, level), ""
    if needs_preparing(figures, spell, level):
        price = prepared_price(caster, figures, spell, level) or unprepared_price(caster, figures, level)
        copies = caster.left(book.copies(spell.id, level))
        note = "unprepared" if price.unprepared else f"{copies} prepared" if price.copy and copies > 0 else "prepared"
    obstacles = paying_obstacles(caster, figures, spell, level, price)
    if obstacles and caster.spent.get(lost_key(book.id, spell.id)):
        note = "lost until a long rest"
    return in_units(price.cost, figures.rules.unit) if price.cost else "", note, not obstacles


def _item(caster: Caster, ability: SpecialAbility, book: BookFigures, kind: str, **fields: object) -> Offer:
    request = {"type": kind, "caster": caster.sheet.id, "spellbook": book.book.id, "ability": ability.id} | fields
    return Offer(
        id=f"item/{ability.id}/{book.book.id}",
        name=ability.name,
        group=_ITEMS,
        note=uses_note(caster, ability),
        available=has_use(caster, ability) and caster.used(book.pool) > 0,
        request=request,
        form="plain",
    )


def _recalls(caster: Caster, books: list[BookFigures], ability: SpecialAbility) -> Iterator[Offer]:
    """An offer for each spell that the item could bring back. If there is none, it offers one slot's points."""
    highest, found = TOP_LEVEL if ability.spell_level is None else ability.spell_level, False
    for figures in books:
        book = figures.book
        spells = {
            (row.id, row.level): row.name for row in book.prepared if caster.used(book.copies(row.id, row.level)) > 0
        }
        spells |= {(one.id, one.level): one.name for one in book.spells if caster.spent.get(lost_key(book.id, one.id))}
        for (id, level), name in spells.items():
            if level <= highest:
                found = True
                offer = _item(caster, ability, figures, "recall", spell={"id": id, "name": name, "level": level})
                name = f"{ability.name}: recall {name}"
                yield replace(offer, id=f"{offer.id}/{id}/{level}", name=name, available=has_use(caster, ability))
    if not found:
        yield from _regains(caster, books, ability)


def _regains(caster: Caster, books: list[BookFigures], ability: SpecialAbility) -> Iterator[Offer]:
    """One for each pool, with as much as the ability can give."""
    best = {book.pool: book for book in sorted(books, key=lambda book: book.values["highest"])}
    for book in best.values():
        levels = [] if ability.gives == "points" else _best_slots(book, ability)
        points = ability.amount or 0 if ability.gives == "points" else 0
        offer = _item(caster, ability, book, "regain", name=ability.name, levels=levels, points=points)
        gain = points + sum(map(book.cost, levels))
        name = f"{ability.name} ({book.book.title})" if len(best) > 1 else ability.name
        price = in_units(gain, book.rules.unit, with_sign=True)
        yield replace(offer, name=name, price=price, available=offer.available and gain > 0)


def _best_slots(book: BookFigures, ability: SpecialAbility) -> list[int]:
    """The slots that are worth most within the ability's limits. Without an `amount` it gives one slot."""
    levels = sorted(level for level in book.levels if ability.spell_level is None or level <= ability.spell_level)
    if ability.gives != "slots" or ability.amount is None:
        return levels[-1:]
    best: list[list[int]] = [[]]
    for total in range(1, min(ability.amount, 40) + 1):
        choices = [best[total - 1], *([*best[total - level], level] for level in levels if level <= total)]
        best.append(max(choices, key=lambda slots: (sum(map(book.cost, slots)), -len(slots))))
    return best[-1]
