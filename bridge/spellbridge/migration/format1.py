"""Converts one table's stored values from journal format 1, which kept them by position and already capped."""

import msgspec
from msgspec import Struct

from spellbridge.errors import UserError
from spellbridge.files import typed_toml
from spellbridge.journal.history import Row
from spellbridge.protocol.entries import PublicCaster
from spellbridge.table.caster_record import CasterRecord, Disguise, Profile, Unknown, new_public_id
from spellbridge.table.entry_record import AUDIENCES, NO_CHANGE, Audience, DailyChange, EntryRecord
from spellbridge.table.public import caster_view
from spellbridge.table.table import TableState
from spellrules import Caster, Clock, Delta, HouseRules, Sheet
from spellrules.ongoing import Lasting, Ongoing
from spellrules.roster import rested_caster
from spellrules.values import Key, differences

_DAILY = ("mana", "magic_power", "prepared", "uses")
_BARS = ("mana", "magic_power")


class _Delta(Struct, array_like=True):
    amounts: dict[Key, int] = {}
    added: tuple[Ongoing, ...] = ()
    removed: tuple[Ongoing, ...] = ()


class _Entry(Struct, array_like=True):
    kind: str
    caster: str | None = None
    delta: _Delta | None = None
    seen_amounts: dict[Key, int] | None = None
    unseen: bool = False
    secret: bool = False
    origin: dict[str, str] | None = None


class _Caster(Struct, array_like=True):
    spent: dict[Key, int]
    peaks: dict[Key, int]
    ongoing: tuple[Ongoing, ...]
    random_id: str
    joined: int
    touched: int
    last_rest: object
    unknown_to_viewers: dict[Key, int]
    shown: bool | None
    alias: str | None


class _Table(Struct):
    clock: Clock = Clock()
    blank: bool = False


class TableConversion:
    """Give it each entry in order, and then call `finish`."""

    def __init__(
        self, sheets: dict[str, bytes], states: dict[str, bytes], table_state: bytes | None, rules_toml: bytes | None
    ) -> None:
        self._casters = {id: msgspec.msgpack.decode(state, type=_Caster) for id, state in states.items()}
        self._table = msgspec.json.decode(table_state or b"{}", type=_Table)
        self._rules = _rules_in(rules_toml)
        self._present = {id: _caster(sheets[id], old, self._rules) for id, old in self._casters.items()}
        self._entries: dict[str, dict[int, bytes]] = {id: {} for id in states}
        """Each present caster's entries that stand. They are kept encoded, as there may be half a million."""
        self._used: dict[str | None, dict[Key, int]] = {}
        """Roughly what each caster had used at this point: undos and new sheets are not counted."""
        self._latest: dict[str | None, int] = {}
        self._followers: dict[int, list[int]] = {}
        self._ended_lately: dict[str | None, dict[str, Lasting]] = {}
        """Spells that were ended since the clock last moved. Nothing recorded how the older ones aged."""
        self._is_blank = False
        self._seq = 0

    def record(self, row: Row) -> bytes:
        """The row's `record` in today's format."""
        seq, follows, caster, old = row.seq, row.follows, row.caster, _decode_old(row.record)
        entry = EntryRecord(old.kind, caster, previous=self._latest.get(caster, 0) if caster else 0)
        entry.secret, entry.origin = old.secret, old.origin
        not_undone = self._entries.get(caster or "", {})
        if old.kind == "blank" and row.event:
            self._is_blank = msgspec.json.decode(row.event)["blank"]
        elif old.kind == "clock":
            self._ended_lately.clear()
        if old.secret or (old.unseen and old.kind != "rest"):
            entry.visibility = "secret"
        elif old.unseen or self._is_blank:
            entry.visibility = "counted"

        if old.kind == "undo" and follows:
            entry.undoes = (follows, *(later for later in self._followers.pop(follows, ()) if later in not_undone))
            for undone in entry.undoes:
                not_undone.pop(undone, None)
        elif old.delta:
            self._convert_amounts(old, old.delta, entry)
            if follows:
                earlier = {
                    n: _decode(not_undone[n]) for n in (follows, *self._followers.get(follows, ())) if n in not_undone
                }
                payments = (n for n, each in earlier.items() if each.daily.amounts and each.kind != "amend")
                entry.counts_at = max(payments, default=follows) if old.kind == "amend" else None
                self._followers.setdefault(follows, []).append(seq)
        encoded = _encode(entry)
        if caster in self._casters and seq >= self._casters[caster].joined:
            not_undone[seq] = encoded
        self._latest[caster], self._seq = seq, seq
        return encoded

    def finish(self) -> tuple[dict[str, bytes], bytes | None]:
        """Each caster's state, and the table's."""
        in_order = sorted(self._casters.items(), key=lambda item: item[1].joined)
        records = {id: self._convert_caster(id, old) for id, old in in_order}
        views: dict[str, PublicCaster] = {id: view for id, record in records.items() if (view := caster_view(record))}
        rules = self._rules.as_written() if self._rules else None
        state = TableState(rules, self._table.clock, before_blank=views if self._table.blank else None)
        return {id: record.dump() for id, record in records.items()}, msgspec.json.encode(state)

    def _convert_amounts(self, old: _Entry, delta: _Delta, entry: EntryRecord) -> None:
        used, amounts = self._used.setdefault(old.caster, {}), _daily(delta.amounts)
        if old.kind == "rest":
            entry.daily = DailyChange(refills=_DAILY)
        else:
            entry.daily = DailyChange(amounts, self._limits(old.caster, amounts, used))
        entry.daily.apply(used)
        others = {key: amount for key, amount in delta.amounts.items() if key[0] not in _DAILY}
        entry.by_difference = Delta(others, delta.added, delta.removed)
        if entry.secret:
            entry.known = dict.fromkeys(AUDIENCES, NO_CHANGE)
        elif entry.visibility == "secret":
            entry.known = {"viewers": NO_CHANGE}
        elif old.seen_amounts is not None and old.kind != "rest":
            entry.known = {"viewers": DailyChange(_daily(old.seen_amounts))}
        for spell in delta.removed:
            if isinstance(spell, Lasting):
                self._ended_lately.setdefault(old.caster, {})[spell.id] = msgspec.structs.replace(spell, stopped=True)

    def _limits(self, id: str | None, amounts: dict[Key, int], used: dict[Key, int]) -> dict[Key, int]:
        """The `limits` of an entry's losses. Without them, undoing a rest could leave a negative count of copies.

        Format 1 kept no limits, so today's stand in. One is left out where it would cut a loss that really took
        effect, as after a new sheet gave the copy back.
        """
        caster = self._present.get(id or "")
        limits = {key: caster.limit(key) for key, amount in amounts.items() if caster and amount < 0}
        return {key: limit for key, limit in limits.items() if limit and used.get(key, 0) - amounts[key] <= limit}

    def _convert_caster(self, id: str, old: _Caster) -> CasterRecord:
        in_force = {spell.id for spell in old.ongoing}
        ended = tuple(spell for spell in self._ended_lately.get(id, {}).values() if spell.id not in in_force)
        caster = msgspec.structs.replace(self._present[id], ended=ended)

        truth = caster.daily_use()
        balance = EntryRecord(
            "balance", counts_at=self._seq, daily=DailyChange(differences(self._replay(id, None), truth))
        )
        unknown: Unknown = {}
        for audience in AUDIENCES:
            replayed = self._replay(id, audience)
            known = dict(replayed)
            balance.daily.apply(known)
            if audience == "viewers":
                # Format 1 kept the bars that viewers saw, and nothing of what they knew about the other stocks.
                known |= {(bar,): truth.get((bar,), 0) - old.unknown_to_viewers.get((bar,), 0) for bar in _BARS}
                balance.known = {audience: DailyChange(differences(replayed, known))}
            if missed := differences(truth, known):
                unknown[audience] = missed
        profile = Profile(
            joined=old.joined,
            # Her disguise keeps the id that viewers know, so her own name needs another.
            random_id=new_public_id() if old.alias else old.random_id,
            shown=old.shown,
            alias=old.alias,
            disguise=Disguise(old.alias, old.random_id, began=0) if old.alias else None,
            balance=balance if balance.daily.amounts or balance.daily_for("viewers").amounts else None,
        )
        return CasterRecord(caster, profile, touched=old.touched, latest=self._latest[id], unknown=unknown)

    def _replay(self, id: str, audience: Audience | None) -> dict[Key, int]:
        steps = []
        for seq, encoded in reversed(self._entries[id].items()):
            entry = _decode(encoded)
            steps.append((entry.counts_at or seq, seq, change := entry.daily_for(audience)))
            if change.refills:
                break
        used: dict[Key, int] = {}
        for *_, change in sorted(steps, key=lambda step: step[:2]):
            change.apply(used)
        return used


def _caster(sheet: bytes, old: _Caster, rules: HouseRules | None) -> Caster:
    rested = rested_caster(msgspec.json.decode(sheet, type=Sheet), rules or HouseRules())
    return msgspec.structs.replace(rested, spent=old.spent, peaks=old.peaks, ongoing=old.ongoing)


def _rules_in(toml: bytes | None) -> HouseRules | None:
    """None if they cannot be read. The table then takes its first rules from the file, once that is mended."""
    try:
        return typed_toml.parse(toml.decode("utf-8-sig"), HouseRules, "The house rules") if toml else None
    except (UserError, UnicodeDecodeError):
        return None


def _daily(amounts: dict[Key, int]) -> dict[Key, int]:
    return {key: amount for key, amount in amounts.items() if key[0] in _DAILY and amount}


_decode = msgspec.msgpack.Decoder(EntryRecord).decode
_decode_old = msgspec.msgpack.Decoder(_Entry).decode
_encode = msgspec.msgpack.Encoder().encode
