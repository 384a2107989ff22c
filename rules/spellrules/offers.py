"""What a caster can do, and the form that goes with each thing, as data for any client to draw."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from msgspec import Struct, inspect

from spellrules.values import title_of

Value = str | int | bool
RestLength = Literal["long", "short", "hours"]


class FieldOption(Struct, frozen=True):
    value: Value
    label: str


class Field(Struct, frozen=True, omit_defaults=True):
    """One control of a form. An optional one that is empty or untouched is left out of the request."""

    path: tuple[str, ...]
    """Where its value goes in the request."""
    label: str
    kind: Literal["flag", "number", "choice", "text", "dice"]
    options: tuple[FieldOption, ...] = ()
    default: Value | None = None
    min: int | None = None
    max: int | None = None
    help: str = ""
    required: bool = False
    advanced: bool = False
    gm_only: bool = False


class Offer(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    name: str
    group: str
    price: str = ""
    note: str = ""
    available: bool = True
    request: dict[str, Any]
    """It lacks only `id`, and whatever its form asks for."""
    quote: str | None = None
    """The type of request that quotes the same fields."""
    form: str
    open: bool = False
    """Its form asks what is cast."""


class SlotCount(Struct, frozen=True):
    level: int
    count: int | None
    """None means no limit."""


class KnownSpell(Struct, frozen=True, gc=False):
    id: str
    name: str
    level: int


class PreparedSpell(KnownSpell, frozen=True):
    count: int
    """Copies a day."""


class Preparing(Struct, frozen=True, kw_only=True):
    """What a form needs in order to choose one book's prepared spells."""

    spellbook: str
    name: str
    slots: list[SlotCount]
    known: list[KnownSpell]
    prepared: list[PreparedSpell]


class Castable(Struct, kw_only=True):
    offers: list[Offer] = []
    """In the order in which to show them."""
    forms: dict[str, list[Field]] = {}
    preparing: list[Preparing] = []
    rests: list[RestLength] = []
    """The rests besides a long one that give her anything back."""


SECRET = Field(("secret",), "Secret: viewers see nothing", "flag", advanced=True)


def dice_field(order: str) -> Field:
    """`order` is a sentence on the order in which the rules roll the dice."""
    help = f"{order} Any that are missing are rolled for you.".strip()
    return Field(("dice",), "Dice rolled at the table", "dice", help=help, advanced=True)


def options_of(values: Iterable[str]) -> tuple[FieldOption, ...]:
    return tuple(FieldOption(value, title_of(value)) for value in values)


def fields_of(struct: type[Struct], *, without: Iterable[str] = ()) -> list[Field]:
    """A form with a control for each flag, number, choice and text in `struct`, labelled with its name."""
    left_out = set(without)
    return [field for field in _fields(inspect.type_info(struct), (), needed=True) if field.path[0] not in left_out]


def _fields(kind: inspect.Type, path: tuple[str, ...], *, needed: bool, default: object = None) -> Iterator[Field]:
    label = title_of(path[-1]) if path else ""
    shown = default if isinstance(default, Value) else None
    match kind:
        case inspect.StructType():
            for part in kind.fields:
                inner = (*path, part.encode_name)
                yield from _fields(part.type, inner, needed=needed and part.required, default=part.default)
        case inspect.UnionType(types=(only, inspect.NoneType()) | (inspect.NoneType(), only)):
            yield from _fields(only, path, needed=False, default=default)
        case inspect.BoolType():
            yield Field(path, label, "flag", default=shown, required=needed)
        case inspect.IntType():
            yield Field(path, label, "number", default=shown, min=kind.ge, max=kind.le, required=needed)
        case inspect.StrType():
            yield Field(path, label, "text", default=shown or None, required=needed)
        case inspect.LiteralType():
            options = tuple(FieldOption(value, title_of(str(value))) for value in kind.values if value is not None)
            yield Field(path, label, "choice", options, default=shown, required=needed)
