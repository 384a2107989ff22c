"""Answers the `recap` query, by reading the evening's entries once for both the chart and the file."""

from collections.abc import Iterable
from datetime import datetime
from typing import cast

from msgspec import Raw

from spellbridge.errors import UserError
from spellbridge.journal.history import History
from spellbridge.protocol.codec import encode
from spellbridge.protocol.entries import Recap
from spellbridge.protocol.requests import AskRecap
from spellbridge.recap import csv_and_json, markdown, moments
from spellbridge.recap import evening as evenings
from spellbridge.recap.evening import Evening
from spellbridge.recap.series import Chart
from spellbridge.recap.story import CasterShown, Moment, Story
from spellbridge.slices import Slices
from spellrules.ongoing import HOUR

MAX_HOURS_BEFORE_PLAY = 12
_WRITERS = {"markdown": markdown.write, "csv": csv_and_json.write_csv, "jsonl": csv_and_json.write_json_lines}


async def answer(history: History, query: AskRecap) -> Recap:
    """Video times count from the query's `stream_start`, or else from the first moment."""
    evening = await evenings.find(history, query.before)
    chart = Chart(history, evening, None if query.spoilers else "viewers")
    told = await _read(history, evening, chart, spoilers=query.spoilers, keep_source=query.format == "jsonl")
    series = chart.series
    times = [*(moment.at for moment in told[:1] + told[-1:]), *(one.points[i][0] for one in series for i in (0, -1))]
    started, ended = min(times, default=0), max(times, default=0)
    if times and query.stream_start is not None:
        _check_stream_start(query.stream_start, started=started, ended=ended)
    video_start = started if query.stream_start is None else query.stream_start
    story = Story(told, series, chart.pool_ids, spoilers=query.spoilers, video_start=video_start)
    text = await _encoded(_WRITERS[query.format](story) if query.format else ())
    return Recap(
        query.id, first=evening.first, last=evening.last, started=started, ended=ended, series=series, text=text
    )


def _check_stream_start(stream_start: int, *, started: int, ended: int) -> None:
    """A wrong date, or the morning in place of the evening, would make every video time wrong."""
    began, finished = (f"{datetime.fromtimestamp(at / 1000):%Y-%m-%d at %H:%M}" for at in (started, ended))
    if stream_start > ended:
        raise UserError(f"The stream cannot have started after this evening ended, on {finished}.")
    if stream_start < started - MAX_HOURS_BEFORE_PLAY * HOUR * 1000:
        raise UserError(
            f"The stream's start is more than {MAX_HOURS_BEFORE_PLAY} hours before this evening began, on {began}. "
            "Check its date and time."
        )


async def _read(history: History, evening: Evening, chart: Chart, *, spoilers: bool, keep_source: bool) -> list[Moment]:
    told: list[Moment] = []
    on_show: dict[str, CasterShown] = {}
    async for row in evenings.rows_of(history, evening):
        new: list[Moment | None] = []
        shown: list[CasterShown] = []
        is_blank_lifted = False
        if spoilers:
            entry = moments.read_entry(row.body)
            new, shown = [moments.with_spoilers(row, entry, evening)], [entry.caster] if entry.caster else entry.casters
        for line in row.event.splitlines() if row.event and not spoilers else ():
            event = moments.read_event(line)
            new.append(moments.as_aired(row, line, event, evening))
            is_blank_lifted = is_blank_lifted or event.blank is False
            on_show.pop(event.removed or "", None)
            if event.caster:
                on_show[event.caster.id] = event.caster
                # Journal format 1 kept the bars up to date under a blank.
                if not event.blank:
                    shown.append(event.caster)
        # A bar that a blank left unchanged gets no event, though a correction under it may have moved her line.
        await chart.add(row, list(on_show.values()) if is_blank_lifted else shown)
        for moment in filter(None, new):
            moment.source = moment.source if keep_source else b""
            told.append(moment)
    return told


async def _encoded(pieces: Iterable[str]) -> str:
    """The text as one JSON string. It is encoded piece by piece, as all at once would hold up other tables."""
    encoded, slices = bytearray(b'"'), Slices()
    for piece in pieces:
        encoded += encode(piece)[1:-1]
        await slices.pause()
    encoded += b'"'
    return cast(str, Raw(encoded))
