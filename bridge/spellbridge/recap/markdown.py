"""An evening as a page to read or publish."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from spellbridge.recap.story import Moment, Story, timestamp

CHAPTER_SECONDS = 10
"""YouTube ignores the whole list unless it starts at 0:00 and every chapter is this long."""
_CHAPTER_KINDS = ("cast", "focus_cast", "use_ability", "rest")
# Markup, and the marks by which a bare address turns into a link.
_MARKS = re.compile(r"[\\`*_{}\[\]#|~!$@]|:(?=//)|(?<=www)\.", re.IGNORECASE)


def write(story: Story) -> Iterator[str]:
    """The page, in small pieces."""
    if not story.moments:
        yield "# Recap\n\nThere is nothing to tell.\n"
        return
    began, ended = story.moments[0].local_time, story.moments[-1].local_time
    scope = "Spoilers: secret casts and hidden casters are included." if story.spoilers else "As the viewers saw it."
    yield f"# Recap of {began.day} {began:%B %Y}\n\n{began:%H:%M} to {ended:%H:%M}. {scope}\n"
    pools = (
        [one.name, one.pool, min(value for _, value in one.points), one.points[-1][1], one.max] for one in story.series
    )
    yield from _table("Casters", ["Caster", "Pool", "Lowest", "At the end", "Maximum"], pools)
    if not story.spoilers:
        yield "\n## Chapters\n\n```text\n"
        yield from _chapters(story)
        yield "```\n"
    log = (
        [f"{moment.local_time:%H:%M}", story.video_time(moment), _told(moment)]
        for moment in story.moments
        if moment.kind != "put_caster"
    )
    yield from _table("What happened", ["Time", "Video", "Event"], log)


def _told(moment: Moment) -> str:
    hidden = bool(moment.caster and moment.caster.hidden)
    marks = {"secret": moment.secret, "hidden caster": hidden, "undone": moment.undone, "amended": moment.amended}
    notes = ", ".join(note for note, applies in marks.items() if applies)
    backlash = f" {moment.casting.damage} backlash damage." if moment.casting and moment.casting.damage else ""
    return moment.text + backlash + (f" ({notes})" if notes else "")


def _chapters(story: Story) -> Iterator[str]:
    """Lines for a video's description. A moment that comes too soon after a chapter's start belongs to that chapter."""
    start, texts = 0, list[str]()
    for moment in story.moments:
        second = story.second(moment)
        if moment.kind in _CHAPTER_KINDS and second >= 0:
            if second - start >= CHAPTER_SECONDS:
                yield _chapter(start, texts)
                start, texts = second, []
            texts.append(moment.text)
        # Each moment gives other tables a turn, even in a chapter of thousands.
        yield ""
    yield _chapter(start, texts)


def _chapter(second: int, texts: list[str]) -> str:
    return f"{timestamp(second).removeprefix('0:').removeprefix('0')} {_title(texts) if texts else 'Start'}\n"


def _title(texts: list[str]) -> str:
    # YouTube refuses a description with angle brackets.
    title = _one_line(texts[0]).removesuffix(".").replace("<", "(").replace(">", ")")
    return f"{title} (and {len(texts) - 1} more)" if len(texts) > 1 else title


def _table(heading: str, columns: list[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """A table with no rows is left out, heading and all."""
    head = f"\n## {heading}\n\n{_row(columns)}{_row(['---'] * len(columns))}"
    for row in rows:
        yield head + _row(_plain(str(cell)) for cell in row)
        head = ""


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |\n"


def _plain(text: str) -> str:
    return html.escape(_MARKS.sub(r"\\\g<0>", _one_line(text)), quote=False)


def _one_line(text: str) -> str:
    return " ".join(text.split())
