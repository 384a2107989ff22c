"""What the rules answer with: the result, the change, and the working in words."""

from typing import ClassVar

from msgspec import Struct

from spellrules.caster import Caster, Delta
from spellrules.errors import RuleError
from spellrules.scene import Scene
from spellrules.sheet import Sheet
from spellrules.views import Line, QuoteView


class Roll(Struct, frozen=True):
    label: str
    sides: int
    faces: list[int]


class Report(Struct):
    """Every number of a resolution, explained. A card is one view of it."""

    title: str
    subtitle: str
    tone: str
    """An outcome, or `note`."""
    headline: str
    lines: list[Line] = []
    rolls: list[Roll] = []

    def __str__(self) -> str:
        heading = f"{self.title} ({self.subtitle})" if self.subtitle else self.title
        return "\n".join([f"{heading}: {self.headline}", *(f"  {label}: {text}" for label, text in self.lines)])


class SaveShown(Struct, frozen=True):
    name: str
    die: int
    total: int
    dc: int


class Alert(Struct, frozen=True, omit_defaults=True):
    """The story of a cast, without any figure of the sheet, for an audience."""

    spell: str
    outcome: str
    headline: str
    level: int | None = None
    cost: int | None = None
    pool: str | None = None
    save: SaveShown | None = None
    damage: int | None = None
    contest: dict[str, list[list[int]]] | None = None
    life_force: int | None = None
    """Paid besides `cost`."""
    surge: str | None = None
    """What a surge brought, or "" if that is left to the GM. None if there was no surge."""
    effects: tuple[str, ...] = ()
    """A few words for each other thing that the cast left on its caster."""


class Result(Struct, frozen=True, tag_field="kind"):
    """The outcome of an action, with every die and term."""

    OUTCOMES: ClassVar[tuple[str, ...]] = ()
    """Those to which the GM may amend it."""

    outcome: str
    works: bool

    def amended(
        self, caster: Caster, scene: Scene, outcome: str | None, damage: int | None, done: Delta
    ) -> "Resolution":
        """Change only what is given. `done` is all that the action has changed so far."""
        outcome = outcome or self.outcome
        if outcome not in self.OUTCOMES:
            raise RuleError(f"`outcome` must be one of {', '.join(self.OUTCOMES)}.", "bad_request")
        return self._amend(caster, scene, outcome, damage, done)

    def _amend(self, caster: Caster, scene: Scene, outcome: str, damage: int | None, done: Delta) -> "Resolution":
        raise NotImplementedError


class Resolution(Struct):
    delta: Delta
    report: Report
    result: Result | None = None
    alert: Alert | None = None
    sheet: Sheet | None = None
    """A sheet that replaces the caster's. All her spending stays, as `restock` keeps it."""


class _Described(Struct, frozen=True, kw_only=True):
    view: QuoteView = QuoteView("")
    terms: str = ""
    """A cast that carries these is booked only while they hold. Empty if there is nothing to agree to."""


class Quote(_Described, frozen=True, tag_field="type", tag="quote"):
    """What a cast would cost, and its odds. Each rule system adds its own fields."""

    id: str

    def table(self) -> list[list[str]]:
        """The quote as rows of text, headings first."""
        odds = self.view.table
        return [odds.columns, *(row.cells for row in odds.rows)] if odds else []


HEADLINES = {
    "cast": "The spell is cast",
    "strained": "Strained, but it holds",
    "fizzled": "The spell fizzles",
    "lost": "The spell is lost",
    "pending": "The magic demands its price",
    "abandoned": "The spell is given up",
}
WITHOUT_CHECK = {"strained": "cast", "fizzled": "lost"}
"""How these outcomes are told to an audience that knows of no reason for a save."""
