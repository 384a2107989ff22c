"""`spellbridge odds`: the exact odds of a cast, from a party file or from bare numbers."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from spellbridge.cli.lookup import find_caster, house_rules, pick
from spellbridge.cli.options import TYPED_FILE, rules_option
from spellbridge.cli.printing import columns
from spellbridge.errors import UserError
from spellbridge.files.shaping import shaped
from spellbridge.files.text import clipped, printable
from spellbridge.protocol.constants import Message
from spellrules import CastQuote, Delta, Dice, FocusQuote, HouseRules, RuleError, Scene, Sheet, enlist
from spellrules.classes.spell import Spell
from spellrules.mana.pools import book_figures
from spellrules.mana.spellbook import MANA
from spellrules.metatholm.sheet import FocusSpell
from spellrules.preview import sample_sheet
from spellrules.values import in_units, percent


def _number(name: str, low: int, high: int, help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(name, type=click.IntRange(low, high), metavar="N", help=help)


# The options that only some ways of calling `odds` use. Any other is refused, rather than ignored.
_MANA = {"mana", "hp", "metamagic", "extra"}
_METATHOLM = {"magic_power", "life_force", "strength"}


@click.command()
@click.argument("file", type=TYPED_FILE, required=False)
@click.argument("caster", required=False)
@click.argument("spell", required=False)
@_number("--mana", -1000, 1000, "Mana or other spell points left. Default: a full pool.")
@_number("--hp", -1000, 1000, "Hit points left, for the chance of going down.")
@_number("--metamagic", 0, 9, "Levels added by metamagic.")
@_number("--extra", 0, 1000, "Points paid on top, where the rules allow it.")
@click.option("--spellbook", help="Which of the caster's spellbooks.")
@_number("--magic-power", 0, 1000, "Metatholm: Magic Power left. Default: all of it.")
@_number("--life-force", 1, 1000, "Metatholm: Life Force left. Default: all of it.")
@_number("--strength", 1, 50, "Metatholm: the highest strength to show. Default: 6.")
@_number("--level", 0, 9, "With no file: the spell's level.")
@_number("--save", -1000, 1000, "With no file: the bonus of the save or check.")
@_number("--caster-level", 1, 40, "With no file, where the rules use it. Default: 20.")
@click.option("--unprepared", type=click.Choice(["discard", "no-discard"]), help="With no file: it is not prepared.")
@_number("--dice", 1, 50, "With no file, Metatholm: the caster's focus less the spell's level.")
@rules_option
def odds(file: Path | None, caster: str | None, spell: str | None, rules: Path | None, **options: Any) -> None:
    """Show the exact odds of a cast. Give a party file, or bare numbers.

    \b
    spellbridge odds party.toml Mira Fireball --mana 2
    spellbridge odds --level 3 --mana 2 --save 6 --hp 20
    spellbridge odds --dice 3 --magic-power 4 --life-force 10
    """
    given = {name: value for name, value in options.items() if value is not None}
    house = house_rules(rules)
    if file is None:
        one, known, book = (
            _bare_metatholm(given, house) if given.keys() & {"dice", *_METATHOLM} else _bare_mana(given, house)
        )
    elif caster is None or spell is None:
        raise UserError("Name a caster and a spell after the file, as in: spellbridge odds party.toml Mira Fireball")
    else:
        one = find_caster(file, caster, house)
        known, book = _known_spell(one, spell, given.get("spellbook"))
        _check(given, set(), _MANA | {"spellbook"} if book else _METATHOLM, f"{clipped(known.name)} from a file")
    try:
        click.echo("\n".join(_odds(one, known, book, given, house)))
    except RuleError as error:
        raise UserError(printable(str(error))) from None


SpellAndBook = tuple[Spell | FocusSpell, str | None]
"""A spell, and the id of its book unless it is a Metatholm spell."""


def _known_spell(one: Sheet, name: str, book_name: str | None) -> SpellAndBook:
    books = list(one.spellbooks)
    if book_name:
        books = [pick(book_name, [(book.id, book.title, book) for book in books], f"{one.name} has no spellbook")]
    known: list[SpellAndBook] = [(spell, book.id) for book in books for spell in book.spells]
    known += [(Spell(id=row.id, name=row.name, level=row.level), book.id) for book in books for row in book.prepared]
    known += [(spell, None) for spell in (one.metatholm.spells if one.metatholm else ())]
    return pick(name, [(spell.id, spell.name, (spell, book)) for spell, book in known], f"{one.name} has no spell")


def _bare_mana(given: Message, house: HouseRules) -> tuple[Sheet, Spell, str]:
    """It asks only for the numbers that these rules use."""
    rules = house.points
    needed = {"level", *(["mana"] if rules.has_pool else []), *(["save"] if rules.check else [])}
    _check(given, needed, {"hp", "unprepared", "mana", "save", "caster_level", "extra"}, "a mana cast with no file")
    level = given["level"]
    held = {None: ["The spell"], "discard": ["another"], "no-discard": []}[given.get("unprepared")]
    book = {"casting": "prepared", "prepares_cantrips": True, "slots": {1: 1000, level: 1000}}
    book["prepared"] = [{"name": name, "level": level} for name in held]
    one = sample_sheet(house, book, caster_level=given.get("caster_level", 20), bonus=given.get("save", 0), hp=1000)
    return one, Spell(id="the-spell", name=f"A level {level} spell", level=level), one.spellbooks[0].id


def _bare_metatholm(given: Message, house: HouseRules) -> tuple[Sheet, FocusSpell, None]:
    _check(given, {"dice", "magic_power", "life_force"}, _METATHOLM, "a Metatholm cast with no file")
    focus = next(iter(house.foci), "any")
    own = {"magic_force": given["magic_power"], "life_force": given["life_force"], "foci": {focus: given["dice"]}}
    return shaped({"name": "Sample Caster", "metatholm": own}, Sheet, "odds"), FocusSpell("A spell", focus, 0), None


def _check(given: Message, needed: set[str], optional: set[str], cast: str) -> None:
    for fault, names in (("do not use", given.keys() - needed - optional), ("need", needed - given.keys())):
        if names:
            flags = ", ".join(f"--{name.replace('_', '-')}" for name in sorted(names))
            raise UserError(f"The odds of {cast} {fault} {flags}. See: spellbridge odds --help")


def _odds(one: Sheet, spell: Spell | FocusSpell, book: str | None, given: Message, house: HouseRules) -> list[str]:
    caster = enlist(one, house)
    pool = book_figures(caster, book).pool if book else None
    for key in caster.gauges:
        # Where each book has its own pool, `--mana` is about that of the spell's book.
        name = "mana" if key == pool else "" if key == MANA else key[0]
        if (left := given.get(name)) is not None:
            stock, maximum = caster.stock[key], caster.maximum(key)
            if left > maximum:
                raise RuleError(f"{stock.name} cannot be {left}: {one.name} has at most {maximum}.")
            if left < 0 and not stock.overdraws:
                raise RuleError(f"{stock.name} cannot be {left}: under these rules it stops at 0.")
            caster, _ = caster.after(Delta({key: left - caster.left(key)}))
    # A quote rolls nothing.
    scene = Scene(house, Dice(lambda sides: sides))
    if isinstance(spell, FocusSpell):
        left = f"{caster.left(('magic_power',))} Magic Power and {caster.left(('life_force',))} Life Force"
        rows = FocusQuote("odds", spell, given.get("strength", 6)).resolve(caster, scene).table()
        return [printable(f"{spell.name}, with {left} left"), *columns(rows)]
    request = CastQuote("odds", spell, book, metamagic=given.get("metamagic", 0), extra=given.get("extra"))
    quote, rules = request.resolve(caster, scene), house.points
    rows = quote.table()
    if "level" in given:
        # One bonus stands for every save, and the chance of going down means nothing without hit points.
        rows = [row if "hp" in given else row[:-1] for row in rows[:2]]
        rows[1][2] = rows[1][2].removeprefix(f"{quote.saves[0].name} " if quote.saves else "")
    heading = f"{spell.name}, with {in_units(quote.mana, rules.unit)} left, costs {quote.cost} ({quote.reason})"
    lines = [printable(heading if rules.has_pool else spell.name), *columns(rows)]
    if quote.hit_points:
        lines.append(f"It also costs {quote.hit_points} hit points.")
    # Backlash alone already shows in the outcomes.
    if any(risk.id != "damage" for risk in quote.risks):
        rolled = next(
            (f" with {save.name}" for save in quote.saves if save.id == quote.save and "level" not in given), ""
        )
        lines += [f"Consequences{rolled}", *columns([[risk.name, percent(risk.chance)] for risk in quote.risks])]
    return lines
