"""An evening as records, for spreadsheets and programs."""

import csv
import io
import re
from collections.abc import Iterator

import msgspec

from spellbridge.recap.story import Moment, Story

# Without it Excel reads the file in the computer's own code page.
_BYTE_ORDER_MARK = "\ufeff"
# Where a cell may begin (Excel splits at semicolons in many countries), and what it would then take for a formula.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")
_NUMBER_OR_DATE = re.compile(r"\d[\d\s.,/:%eE+-]*")


def write_json_lines(story: Story) -> Iterator[str]:
    """Each line is an entry or a public event as the protocol has it, with its `video_time`."""
    for moment in story.moments:
        video_time = msgspec.json.encode(story.video_time(moment) or None)
        yield (moment.source[:-1] + b',"video_time":' + video_time + b"}\n").decode()


def write_csv(story: Story) -> Iterator[str]:
    columns = ["number", "time", "video_time", "kind", "caster", "spell", "outcome", "cost", "damage", *story.pool_ids]
    columns += ["penalty", "text", *(["secret", "hidden", "undone", "amended"] if story.spoilers else [])]
    file = io.StringIO()
    writer = csv.DictWriter(file, columns, extrasaction="ignore")
    writer.writeheader()
    yield _BYTE_ORDER_MARK + file.getvalue()
    for moment in story.moments:
        file.seek(0)
        file.truncate()
        writer.writerow(_cells(story, moment))
        yield file.getvalue()


def _cells(story: Story, moment: Moment) -> dict[str, object]:
    cells: dict[str, object] = {
        "number": moment.seq,
        "time": f"{moment.local_time:%Y-%m-%d %H:%M:%S}",
        "video_time": story.video_time(moment),
        "kind": moment.kind,
        "text": _as_text(moment.text),
        "secret": moment.secret,
        "undone": moment.undone,
        "amended": moment.amended,
    }
    if caster := moment.caster:
        cells |= {"caster": _as_text(caster.name), "penalty": caster.penalty, "hidden": caster.hidden}
        cells |= {pool.id: pool.value for pool in caster.pools}
    if casting := moment.casting:
        cells |= {
            "spell": _as_text(casting.spell),
            "outcome": casting.outcome,
            "cost": casting.paid,
            "damage": casting.damage,
        }
    return cells


def _as_text(words: str) -> str:
    """Only users' words come here, so that a negative figure stays a number."""
    return f"'{words}" if _NUMBER_OR_DATE.fullmatch(words) else _FORMULA.sub(r"\1'", words)
