"""What one caster's entries still count for, given the rests that stand. It is read from the journal, never kept."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import chain
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from spellbridge.journal.history import History, Row
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.draft import Memo
from spellrules import Delta


class Link(NamedTuple):
    """An entry, or one that decides, ends or amends it."""

    row: Row
    delta: Delta
    paid: int
    """The entry whose day its amounts belong to: an amendment's are those of the payment that it changes."""


@dataclass
class Ledger:
    history: History
    seat: CasterRecord
    seen: bool = False
    """As viewers know it, who saw no secret cast and no secret rest."""

    @cached_property
    def dawn(self) -> int:
        """The last rest that stands, or 0."""
        return next((rest.seq for rest in self._rests() if self._stands(rest)), 0)

    def links(self, root: Row, before: float = inf) -> list[Link]:
        """An entry and those of its followers that stand, now or just before some entry."""
        followers = [row for row in self.history.followers(root.seq) if row.seq < before]
        links, paid = [], root.seq
        for row in (root, *followers):
            memo = Memo.of(row)
            if memo.kind == "undo":
                return []
            if row is root or self._stands(row, before):
                delta = Delta(memo.apparent) if self.seen and memo.apparent is not None else memo.delta or Delta()
                paid = row.seq if delta.amounts and memo.kind != "amend" else paid
                links.append(Link(row, delta, paid))
        return links

    def split(self, delta: Delta, paid: int) -> tuple[Delta, Delta]:
        """The part of a change to a payment that counts today, and the part that a rest has made void."""
        if paid >= self.dawn:
            return delta, Delta()
        void = self._daily(delta)
        return replace(delta, amounts={key: n for key, n in delta.amounts.items() if key not in void.amounts}), void

    def undoing(self, row: Row) -> Delta:
        if row.seq == self.dawn:
            return total(self._reopening(row))
        links = [link for link in self.links(root_of(self.history, row)) if link.row.seq >= row.seq]
        return total(self.split(link.delta, link.paid)[0] for link in links).reversed()

    def _reopening(self, rest: Row) -> Iterator[Delta]:
        """What was spent before a rest, as corrected since, back to the last earlier rest that stands."""
        for earlier in chain(self._rests(), [None]):
            if earlier and (earlier.seq >= rest.seq or not self._stands(earlier, rest.seq)):
                continue
            yield self._refill(rest).reversed()
            day = range(earlier.seq if earlier else 0, rest.seq)
            for root in self._corrected_since(rest):
                now, then = (
                    total(link.delta for link in self.links(root, before) if link.paid in day)
                    for before in (inf, rest.seq)
                )
                yield self._daily(now.then(then.reversed()))
            if earlier is None or self._stands(earlier):
                return
            rest = earlier

    def _refill(self, rest: Row) -> Delta:
        return self.links(rest, rest.seq)[0].delta

    def _rests(self) -> Iterator[Row]:
        """Newest first, undone or not."""
        day = self.seat.day
        while day.began and (rest := self.history.by_seq(day.began)) and (memo := Memo.of(rest)).day:
            if not (self.seen and memo.secret):
                yield rest
            day = memo.day

    def _corrected_since(self, rest: Row) -> Iterable[Row]:
        later = self.history.reaching_back(rest.seq)
        roots = (root_of(self.history, row) for row in later if row.caster == rest.caster)
        return {root.seq: root for root in roots if not Memo.of(root).day}.values()

    def _stands(self, row: Row, before: float = inf) -> bool:
        """For a rest or a follower, which only an undo can follow."""
        return all(undo.seq >= before for undo in self.history.followers(row.seq))

    def _daily(self, delta: Delta) -> Delta:
        caster = self.seat.caster
        lasting = {key for key in caster.gauges if not caster.stock[key].daily}
        return Delta({key: n for key, n in delta.amounts.items() if key not in lasting})


def root_of(history: History, row: Row) -> Row:
    """The cast, or other entry, that this one goes back to."""
    while row.follows and (earlier := history.by_seq(row.follows)):
        row = earlier
    return row


def total(deltas: Iterable[Delta]) -> Delta:
    return reduce(Delta.then, deltas, Delta())
