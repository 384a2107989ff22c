"""A caster's place at a table: her state in the rules, and what viewers know of it."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from spellrules import Caster, Delta, HouseRules, Sheet
from spellrules.caster import Stock
from spellrules.ongoing import Ongoing
from spellrules.roster import take_stock
from spellrules.values import Key


class Day(Struct, frozen=True, array_like=True):
    """The time since a caster's last rest."""

    began: int = 0
    """The rest's entry."""


class CasterRecord(Struct, frozen=True):
    caster: Caster
    mask: str
    """A random id for viewers, since one such as `lich-king` would give an alias away."""
    joined: int
    touched: int
    """The last entry that concerned her."""
    day: Day = Day()
    veil: dict[Key, int] = {}
    """How much more viewers believe that each pool holds than it does."""
    shown: bool | None = None
    """The GM's word, which overrides the sheet's."""
    alias: str | None = None

    @property
    def is_shown(self) -> bool:
        return not self.caster.sheet.hidden if self.shown is None else self.shown

    @property
    def may_prepare(self) -> bool:
        """Whether she has cast nothing since joining or a long rest."""
        return not any(key[0] == "mana" for key in self.caster.spent)

    @property
    def public_id(self) -> str:
        return self.mask if self.alias or self.caster.sheet.hidden else self.caster.sheet.id

    def as_seen(self) -> Caster:
        """The caster as she would be without her secret casts."""
        if not self.veil:
            return self.caster
        spent = self.caster.spent
        return replace(self.caster, spent=spent | {key: spent.get(key, 0) - extra for key, extra in self.veil.items()})

    def after(
        self, seq: int, delta: Delta, apparent: dict[Key, int] | None
    ) -> "tuple[CasterRecord, Delta, dict[Key, int] | None]":
        """Apply `delta`, while viewers see `apparent` (None: the same). Also returns what took effect of each."""
        caster, done = self.caster.after(delta)
        veil = self.veil
        if veil or apparent is not None:
            seen, seen_done = self.as_seen().after(Delta(delta.amounts if apparent is None else apparent))
            pools = {*veil, *(key for key in caster.gauges if is_public(caster.stock[key]))}
            veil = {key: caster.spent.get(key, 0) - seen.spent.get(key, 0) for key in pools}
            veil, apparent = {key: extra for key, extra in veil.items() if extra}, seen_done.amounts
        return CasterRecord(caster, self.mask, self.joined, seq, self.day, veil, self.shown, self.alias), done, apparent

    def dump(self) -> bytes:
        """All but the sheet."""
        c = self.caster
        return _pack(
            (
                c.spent,
                c.peaks,
                c.ongoing,
                self.mask,
                self.joined,
                self.touched,
                self.day,
                self.veil,
                self.shown,
                self.alias,
            )
        )

    @classmethod
    def load(cls, sheet: bytes, state: bytes, rules: HouseRules) -> "CasterRecord":
        spent, peaks, ongoing, mask, joined, touched, day, veil, shown, alias = _states.decode(state)
        caster = replace(take_stock(_sheets.decode(sheet), rules), spent=spent, peaks=peaks, ongoing=ongoing)
        return cls(caster, mask, joined, touched, day, veil, shown, alias)


def is_public(stock: Stock) -> bool:
    """Only pools that the daemon alone counts: a sheet's own figures would show secret casts when it is next read."""
    return stock.bar and not stock.on_sheet


_Amounts = dict[Key, int]
_pack = msgspec.msgpack.Encoder().encode
_sheets = msgspec.json.Decoder(Sheet)
_states = msgspec.msgpack.Decoder(
    tuple[_Amounts, _Amounts, tuple[Ongoing, ...], str, int, int, Day, _Amounts, bool | None, str | None]
)
