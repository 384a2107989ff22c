"""What a set of house rules would do to a party, for the GM to see before she saves them."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from spellrules.caster import Caster
from spellrules.classes.spell import Spell
from spellrules.dice import Dice
from spellrules.errors import RuleError
from spellrules.house_rules import HouseRules
from spellrules.mana.cast import CastQuote
from spellrules.mana.pools import figures_of
from spellrules.roster import enlist, restock
from spellrules.scene import Scene
from spellrules.sheet import Sheet
from spellrules.views import Line, Pool, QuoteView, pool_of

_SAMPLE_BOOK = {"casting": "spontaneous", "slots": {1: 4, 2: 3, 3: 2}}
_SAMPLE = "A caster of level 5, with 30 hit points and +3 on her rolls, casts a level 3 spell"


class CasterPreview(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    before: list[Pool]
    after: list[Pool]
    """What she has spent today stays spent."""
    costs: list[tuple[str, list[int]]]
    """Each book's name, and its cost at each spell level from 0 to 9."""
    fault: str | None
    """What her sheet lacks that the rules need."""

    @classmethod
    def of(cls, before: Caster, after: Caster) -> "CasterPreview":
        sheet = after.sheet
        books = figures_of(sheet, after.rules.points).books.values()
        return cls(
            id=sheet.id,
            name=sheet.name,
            costs=[(book.book.title, list(book.costs)) for book in books],
            fault=fault_under(sheet, after.rules),
            after=_pools(after),
            before=_pools(before),
        )


class Preview(Struct, frozen=True, kw_only=True):
    casters: list[CasterPreview]
    costs: list[int]
    """The sample caster's, at each spell level from 0 to 9."""
    sample: str
    """The sample overdraw, in a sentence."""
    overdraw: QuoteView


def preview(rules: HouseRules, casters: Iterable[Caster] = ()) -> Preview:
    """It changes nothing. Casters without spellbooks are left out."""
    sample = enlist(sample_sheet(rules, _SAMPLE_BOOK, caster_level=5, bonus=3, hp=30), rules)
    (book,) = figures_of(sample.sheet, rules.points).books.values()
    sample = sample.with_used({book.pool: sample.maximum(book.pool)})
    request = CastQuote("preview", Spell(name="A level 3 spell", level=3))
    try:
        # A quote rolls nothing.
        overdraw = request.resolve(sample, Scene(rules, Dice(lambda sides: sides))).view
    except RuleError as error:
        lines: list[Line] = [("Refused", str(error))]
        overdraw = QuoteView(request.spell.name, lines, ready=False)
    return Preview(
        casters=[CasterPreview.of(one, restock(one, one.sheet, rules)) for one in casters if one.sheet.spellbooks],
        costs=list(book.costs),
        sample=f"{_SAMPLE} with no {rules.points.unit} left." if rules.points.has_pool else f"{_SAMPLE}.",
        overdraw=overdraw,
    )


def sample_sheet(rules: HouseRules, book: Mapping[str, object], *, caster_level: int, bonus: int, hp: int) -> Sheet:
    """A caster with all that any rules may need, who has this `bonus` whichever save or check they roll.

    Where only some classes have a pool or surges, she is of the first.
    """
    points = rules.points
    classes = [name for name, column in points.classes.items() if column.pool and points.pool is None]
    classes += sorted(points.surge.effect.classes) if points.surge else []
    rolls_ability = points.check and "ability" in points.check.roll
    figures = {"name": "Spells", "ability": "int", "caster_level": caster_level, "concentration": bonus}
    return Sheet.from_dict(
        {
            "name": "Sample Caster",
            "hp": hp,
            "saves": dict.fromkeys(("fortitude", "reflex", "will"), bonus),
            "abilities": {"int": min(max(10 + 2 * bonus, 0), 200) if rolls_ability else 19},
            "spellbooks": [figures | {"class": next(iter(classes), None)} | dict(book)],
        }
    )


def fault_under(sheet: Sheet, rules: HouseRules) -> str | None:
    """What the sheet lacks that these rules need."""
    fault = figures_of(sheet, rules.points).fault
    return str(fault) if fault else None


def _pools(caster: Caster) -> list[Pool]:
    keys = figures_of(caster.sheet, caster.rules.points).pools
    return [pool_of(caster, key) for key in keys if caster.stock[key].bar]
