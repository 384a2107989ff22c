"""What a rule system must provide. See `registry` for the list of them."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from spellrules.caster import Caster, Stock
from spellrules.dice import MAX_DICE
from spellrules.errors import Choice
from spellrules.house_rules import HouseRules
from spellrules.offers import SECRET, Castable, Offer, RestLength, dice_field, fields_of
from spellrules.ongoing import Pending
from spellrules.resolution import Quote, Resolution, Result
from spellrules.scene import Scene
from spellrules.sheet import Sheet
from spellrules.values import SHORT_LIST, Id, Key, Name, Points, Strict, Text, title_of
from spellrules.views import Line

Faces = Annotated[tuple[Points, ...], Meta(max_length=MAX_DICE)]


class Player(Strict, frozen=True):
    """The player for whom a tabletop sends a request."""

    name: Name
    casters: Annotated[tuple[Id, ...], SHORT_LIST] = ()
    granted: Annotated[tuple[Literal["settle", "waive", "free", "dice"], ...], Meta(max_length=4)] = ()
    """The fields that the tabletop adds on the GM's authority."""


class Made(Strict, frozen=True):
    """When an action was made, for one that has waited in a tabletop."""

    at: Annotated[int, Meta(ge=0, le=2**53)]
    """In milliseconds since 1970."""
    after: Annotated[int, Meta(ge=0, le=2**53)]
    """The last entry that the tabletop had applied then. The action never counts before it, even if a clock is slow."""


class Relayed(Strict, frozen=True, kw_only=True, tag_field="type"):
    player: Player | None = None


class Request(Relayed, frozen=True):
    id: Id


class Action(Request, frozen=True, kw_only=True):
    """A request that the rules resolve for one caster."""

    CARD_FOR_GM: ClassVar[bool] = False
    """Whether its card is for the GM alone."""

    caster: Id | None = None
    """May be left out only where the action `follows` another."""
    secret: bool = False
    dice: Faces = ()
    origin: Annotated[dict[Name, Text], Meta(max_length=8)] | None = None
    made: Made | None = None

    @property
    def follows(self) -> str | None:
        """The id of the earlier action that this one continues."""
        return None

    def resolve(self, caster: Caster, scene: Scene) -> Resolution | Quote:
        """Raises `RuleError`, or says what would change. Only `Caster.after` changes anything."""
        raise NotImplementedError

    def for_viewers(self, resolution: Resolution, as_seen: Caster, scene: Scene) -> Resolution:
        """The same action for viewers, who have missed secret entries and know only `as_seen`.

        It never raises or rolls, and holds nothing that `as_seen` would not explain.
        """
        return resolution


class Status(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: str
    name: str
    text: str
    secret: bool = False
    """Viewers would not know of it, so players are shown no icon for it."""
    level: int | None = None
    """For exhaustion: the levels that Spellbridge gave."""


class Recovery(Struct):
    amounts: dict[Key, int] = {}
    """A long rest gives these in place of filling their resources."""
    fills: list[str] = []
    lines: list[Line] = []


class System:
    """One rule system. The defaults suit a system that has no such thing."""

    actions: ClassVar[tuple[type[Action], ...]] = ()
    results: ClassVar[tuple[type[Result], ...]] = ()
    quotes: ClassVar[tuple[type[Quote], ...]] = ()

    def plays(self, sheet: Sheet) -> bool:
        raise NotImplementedError

    def check(self, sheet: Sheet, rules: HouseRules) -> None:
        """Raise `RuleError` if a new sheet's fields do not fit together."""

    def check_typed(self, sheet: Sheet) -> None:
        """Raise `RuleError` for a likely slip of a person who typed the sheet."""

    def stock(self, sheet: Sheet, rules: HouseRules) -> Iterator[tuple[Key, Stock]]:
        raise NotImplementedError

    def figures(self, caster: Caster) -> Iterable[Line]:
        """The sheet's derived numbers, with their working."""
        return ()

    def penalty(self, caster: Caster) -> int:
        return 0

    def statuses(self, caster: Caster, penalty: int) -> list[Status]:
        """What her token shows. `penalty` is this system's."""
        return []

    def recover(self, caster: Caster, length: RestLength, hours: int) -> Recovery:
        """What a rest gives, beyond a long rest's filling of all that is daily."""
        return Recovery()

    def castable(self, caster: Caster, scene: Scene) -> Castable:
        """By default each action is offered, with a form made from its fields. A subclass of an action quotes it."""
        found = Castable()
        for action in self.actions:
            if issubclass(action, tuple(other for other in self.actions if other is not action)):
                continue
            kind = tag_of(action)
            quotes = [tag_of(other) for other in self.actions if other is not action and issubclass(other, action)]
            offer = Offer(
                id=kind,
                name=title_of(kind),
                group=type(self).__name__,
                request={"type": kind, "caster": caster.sheet.id},
                quote=quotes[0] if quotes else None,
                form=kind,
            )
            found.offers.append(offer)
            found.forms[kind] = [
                *fields_of(action, without=(*Action.__struct_fields__, "terms")),
                dice_field(""),
                SECRET,
            ]
        return found

    def ask(self, caster: Caster, pending: Pending) -> tuple[str, list[Choice]] | None:
        """The question that a pending cast puts, if it is this system's."""
        return None


@cache
def tag_of(request_type: type[Struct]) -> str:
    """A request's `type` on the wire."""
    return str(request_type.__struct_config__.tag)
