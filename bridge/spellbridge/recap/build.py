"""The recap of an evening: each pool's course for a chart, and the story as a file."""

from collections.abc import Sequence

from spellbridge.journal.history import History, Row
from spellbridge.protocol.base import FromDaemon
from spellbridge.protocol.requests import AskRecap
from spellbridge.recap import evening, markdown, records
from spellbridge.recap.series import Series, trace
from spellbridge.recap.story import Story

__all__ = ["Recap", "answer", "build"]

_WRITERS = {"markdown": markdown.write, "csv": records.write_csv, "jsonl": records.write_json_lines}


class Recap(FromDaemon, tag="recap"):
    id: str
    first: int
    last: int
    """The numbers of the evening's first and last entries, or 0 if there are none."""
    started: int
    ended: int
    """The times of the first and last things that this recap tells of, or 0 if there are none."""
    series: list[Series]
    text: str


def answer(history: History, query: AskRecap) -> Recap:
    rows = evening.last_evening(history, query.before)
    return build(rows, query.spoilers, query.format, query.stream_start, id=query.id)


def build(rows: Sequence[Row], spoilers: bool, format: str | None, stream_start: int | None, *, id: str = "") -> Recap:
    """`rows` are one evening, oldest first. Video times count from `stream_start`, or else from the first moment."""
    moments = evening.whole(rows) if spoilers else evening.as_aired(rows)
    first, last = (rows[0].seq, rows[-1].seq) if rows else (0, 0)
    started, ended = (moments[0].at, moments[-1].at) if moments else (0, 0)
    story = Story(moments, spoilers, started if stream_start is None else stream_start)
    return Recap(id, first, last, started, ended, trace(moments), _WRITERS[format](story) if format else "")
