"""All that a table keeps of one caster: her state in the rules, and what others know of it."""

import secrets
from collections.abc import Collection

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from spellbridge.journal.history import Row
from spellbridge.table.entry_record import AUDIENCES, Audience, EntryRecord
from spellrules import Caster, HouseRules, Sheet
from spellrules.mana.regrouping import Regrouping
from spellrules.ongoing import Begun, Ongoing
from spellrules.roster import rested_caster
from spellrules.values import Key, differences

Unknown = dict[Audience, dict[Key, int]]


class Disguise(Struct, frozen=True):
    alias: str
    public_id: str
    began: int
    """The entry from which viewers count its bars."""


class Profile(Struct, frozen=True, omit_defaults=True):
    """The part of her record that casts do not change."""

    joined: int
    random_id: str
    """Her id for viewers if her sheet is hidden, since one such as `lich-king` would tell them too much."""
    shown: bool | None = None
    """Whether the GM has put her on air or off it. None leaves that to her sheet's `hidden`."""
    alias: str | None = None
    disguise: Disguise | None = None
    """Her latest one. It is kept while she is off air, so that she can come back in it."""
    unmasked: tuple[int, ...] = ()
    """The first entries of the disguises that she took off on air, so that viewers know them for hers."""
    known_since: int = 0
    """Viewers took her for somebody else before this entry."""
    round: int | None = None
    """The round of her own fight. None while she follows the table's."""
    away: bool = False
    """She was removed, and resumes where she was if she is put again."""
    has_secret_loss: bool = False
    """Since her last open rest, a secret entry has moved a bar that no rest refills, such as Life Force."""
    balance: EntryRecord | None = None
    """Makes the replay of entries from journal format 1 come to the figures that it held."""
    regroupings: tuple[tuple[int, Regrouping], ...] = ()
    """Each change of rules that merged or split her pools, with the number of the last entry before it."""


class CasterRecord(Struct, frozen=True, gc=False):
    caster: Caster
    profile: Profile
    touched: int
    """The last entry that could have changed her sheet."""
    latest: int
    """Her last entry of any kind."""
    unknown: Unknown = {}
    """How much more of each daily stock she has used than an audience knows. It holds nothing that is 0 or empty."""

    @property
    def joined(self) -> int:
        return self.profile.joined

    @property
    def is_shown(self) -> bool:
        profile = self.profile
        return not (profile.away or (self.caster.sheet.hidden if profile.shown is None else not profile.shown))

    @property
    def worn_disguise(self) -> Disguise | None:
        return self.profile.disguise if self.profile.alias else None

    @property
    def public_id(self) -> str:
        if disguise := self.worn_disguise:
            return disguise.public_id
        return self.profile.random_id if self.caster.sheet.hidden else self.caster.sheet.id

    @property
    def misled_audiences(self) -> Collection[Audience]:
        """Those to whom her true figures would betray an entry that they missed."""
        return {"players", *self.unknown} if self.profile.has_secret_loss else self.unknown

    def as_known_to(self, audience: Audience) -> Caster:
        """The caster as she would be without the entries that this audience missed."""
        unknown = self.unknown.get(audience)
        if not unknown:
            return self.caster
        return self.caster.with_used({key: self.caster.used(key) - extra for key, extra in unknown.items()})

    def changed_to(self, caster: Caster, seq: int, entry: EntryRecord) -> "CasterRecord":
        """The record once an entry has made her `caster`. Each audience follows its own version of the entry."""
        if not (self.unknown or entry.known):
            return CasterRecord(caster, self.profile, touched=seq, latest=seq)
        unknown: Unknown = {}
        for audience in AUDIENCES:
            before, change = self.unknown.get(audience, {}), entry.daily_for(audience)
            keys = {*before, *entry.daily.amounts, *change.amounts}
            if refills := {*entry.daily.refills, *change.refills}:
                keys.update(self.caster.keys_in_use(refills))
            known = {key: self.caster.used(key) - before.get(key, 0) for key in keys}
            change.apply(known)
            if missed := differences({key: caster.used(key) for key in keys}, known):
                unknown[audience] = missed
        return CasterRecord(caster, self.profile, touched=seq, latest=seq, unknown=unknown)

    def with_profile(self, **changes: object) -> "CasterRecord":
        return replace(self, profile=replace(self.profile, **changes))

    def dump(self) -> bytes:
        """All but the sheet."""
        caster = self.caster
        return _encode(
            StoredCaster(
                profile=self.profile,
                touched=self.touched,
                latest=self.latest,
                spent=caster.spent,
                peaks=caster.peaks,
                ongoing=caster.ongoing,
                ended=caster.ended,
                unknown=self.unknown,
            )
        )

    @classmethod
    def load(cls, sheet: bytes, state: bytes, rules: HouseRules) -> "CasterRecord":
        stored, rested = _decode_state(state), rested_caster(_decode_sheet(sheet), rules)
        caster = replace(rested, spent=stored.spent, peaks=stored.peaks, ongoing=stored.ongoing, ended=stored.ended)
        return cls(caster, stored.profile, touched=stored.touched, latest=stored.latest, unknown=stored.unknown)


def new_public_id() -> str:
    return secrets.token_hex(6)


def profile_after(row: Row) -> Profile | None:
    """Her profile as this entry left it. Entries from journal format 1 do not say."""
    return _decode_state(row.state).profile if row.state else None


class StoredCaster(Struct, omit_defaults=True):
    profile: Profile
    touched: int
    latest: int
    spent: dict[Key, int] = {}
    peaks: dict[Key, int] = {}
    ongoing: tuple[Ongoing, ...] = ()
    ended: tuple[Begun, ...] = ()
    unknown: Unknown = {}


_encode = msgspec.msgpack.Encoder().encode
_decode_sheet = msgspec.json.Decoder(Sheet).decode
_decode_state = msgspec.msgpack.Decoder(StoredCaster).decode
