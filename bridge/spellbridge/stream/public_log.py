"""The latest events that viewers were sent, for a producer whose page has just opened."""

from bisect import bisect_left

import msgspec

from spellbridge.journal.history import History
from spellbridge.protocol.stream import LogLine
from spellbridge.slices import Slices

MAX_LINES = 100
_decode = msgspec.json.Decoder(LogLine).decode


async def latest(history: History) -> list[LogLine]:
    """Oldest first. Entries with no event are skipped by bisection, so the time taken does not give them away."""

    def public_seq(seq: int) -> int:
        row = history.by_seq(seq)
        return row.public_seq if row else 0

    lines: list[LogLine] = []
    seq, slices = history.seq, Slices()
    while len(lines) < MAX_LINES and (row := history.by_seq(seq)) and row.public_seq:
        if row.event:
            # Of what happens under a blank, only the blank itself is told.
            lines[:0] = [
                line for line in map(_decode, row.event.splitlines()) if line.kind == "blank" or not line.blank
            ]
            seq -= 1
        else:
            seq = bisect_left(range(seq - 1), row.public_seq, key=public_seq)
        await slices.pause()
    return lines[-MAX_LINES:]
