"""Recaps of evenings that were played through a real daemon."""

import csv
import io
import json
import re
from types import SimpleNamespace

import pytest

from spellbridge.cli.client import gm_connection
from spellbridge.data_folder import DataFolder
from spellbridge.journal.history import Row
from spellbridge.protocol.requests import AskRecap
from spellbridge.recap import build as recap
from tests.pages.console import ILKA, MIRA, cast

HOUR = 3_600_000
START = 1_800_000_000_000
LICH = MIRA | {"id": "lich", "name": "Vhaeros", "hidden": True}


def put(sheet):
    return {"type": "put_caster", "caster": sheet}


@pytest.fixture
async def play(tmp_path):
    """Makes requests, and returns the last answer."""
    async with gm_connection(DataFolder(tmp_path / "data").path, None) as gm:

        async def play(*requests):
            for request in requests:
                answer = await gm.ask(request)
                assert answer["type"] not in ("error", "question"), answer
            return answer

        yield play


async def export(play, format, spoilers=False):
    return (await play({"type": "recap", "format": format, "spoilers": spoilers}))["text"]


def cells(text):
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))


def courses(answer):
    return {(one["name"], one["pool"]): [value for _, value in one["points"]] for one in answer["series"]}


def aired(seq, at, **fields):
    """A row whose entry is unreadable, which a spoiler-free recap never notices."""
    event = {"type": "event", "seq": seq, "at": at, "kind": "cast", "text": f"Spell {seq}."} | fields
    return Row(1, seq, str(seq), None, at, seq, None, None, b"", json.dumps(event).encode(), b"")


def history_of(rows, read):
    def between(after, last):
        read.extend(rows[max(after, 0) : last])
        return rows[max(after, 0) : last]

    return SimpleNamespace(seq=len(rows), between=between)


async def test_a_table_with_no_entries_has_an_empty_recap(play):
    answer = await play({"type": "recap", "id": "q"})
    assert answer == {"type": "recap", "id": "q", "series": [], "text": ""} | dict.fromkeys(
        ["first", "last", "started", "ended"], 0
    )
    assert "nothing to tell" in await export(play, "markdown")
    assert (cells(await export(play, "csv")), await export(play, "jsonl")) == ([], "")


async def test_secrets_are_only_in_the_recap_with_spoilers(play):
    await play(put(MIRA), put(LICH), cast("Doom", 1, caster="lich"), cast("Scry", 1, secret=True), cast("Haste", 3))
    assert courses(await play({"type": "recap"})) == {("Mira", "Mana"): [5, 2]}
    whole = courses(await play({"type": "recap", "spoilers": True}))
    assert (whole["Mira", "Mana"], whole["Vhaeros", "Mana"]) == ([5, 3, 0], [5, 3])
    for format in ("markdown", "csv", "jsonl"):
        assert set(re.findall("Vhaeros|Doom|Scry|Haste", await export(play, format))) == {"Haste"}
        assert len(set(re.findall("Vhaeros|Doom|Scry|Haste", await export(play, format, spoilers=True)))) == 4


async def test_csv_has_a_row_for_each_entry_and_negative_figures_stay_numbers(play):
    await play(put(MIRA), put(ILKA), cast("Haste", 3), cast("Fireball", 3, dice=[2, 1, 2, 3]))
    await play({"type": "undo", "entry": 4})
    spell = {"name": "Stone Skin", "focus": "Body", "level": 2}
    await play({"type": "focus_cast", "caster": "ilka", "spell": spell, "strength": 1, "dice": [9, 9, 1]})
    columns = ["caster", "spell", "outcome", "cost", "damage", "mana", "magic_power", "penalty", "undone"]
    assert [[row[name] for name in columns] for row in cells(await export(play, "csv", spoilers=True))[2:]] == [
        ["Mira", "Haste", "cast", "3", "0", "2", "", "0", "False"],
        ["Mira", "Fireball", "fizzled", "6", "6", "-4", "", "-2", "True"],
        ["Mira", "", "", "", "", "2", "", "0", "False"],
        ["Ilka", "Stone Skin", "cast", "0", "", "", "3", "0", "False"],
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("-2+3", "'-2+3"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("a;+1", "a;'+1"),
        ("3/4", "'3/4"),
        ('安倍, "the Seer"', '安倍, "the Seer"'),
    ],
)
async def test_names_stay_text_in_csv(play, name, cell):
    await play(put(MIRA | {"name": name}), cast(name, 1))
    for spoilers in (False, True):
        row = cells(await export(play, "csv", spoilers))[-1]
        assert (row["caster"], row["spell"]) == (cell, cell)
        assert row["text"].lstrip()[0] not in "=+-@"


async def test_names_stay_text_in_markdown(play):
    await play(put(MIRA | {"name": "<b>*A*|[x](http://y) ```"}), cast("Haste", 3))
    page = await export(play, "markdown")
    assert r"| &lt;b&gt;\*A\*\|\[x\](http\://y) \`\`\` | Mana | 2 | 2 | 5 |" in page
    assert "<" not in page
    assert [line for line in page.splitlines() if line.startswith("```")] == ["```text", "```"]


async def test_json_lines_hold_the_entries_unchanged(play):
    entries = [await play(put(MIRA)), await play(cast("Haste", 3))]
    lines = [json.loads(line) for line in (await export(play, "jsonl", spoilers=True)).splitlines()]
    assert lines[0]["video_time"] == "0:00:00"
    assert [{name: value for name, value in line.items() if name != "video_time"} for line in lines] == entries


def test_chapters_start_at_zero_and_lie_ten_seconds_apart():
    rows = [aired(n, START + second * 1000) for n, second in enumerate([-30, 12, 21, 22, 700, 3725], 1)]
    chapters = recap.build(rows, False, "markdown", START).text.split("```")[1].splitlines()[1:]
    assert chapters == ["0:00 Start", "0:12 Spell 2 (and 1 more)", "0:22 Spell 4", "11:40 Spell 5", "1:02:05 Spell 6"]
    assert "```text\n0:00 Spell 1\n0:42 Spell 2" in recap.build(rows, False, "markdown", None).text


def test_what_happened_while_blanked_is_left_out():
    switches = {1: {"blank": True}, 2: {"blank": False}, 4: {"blank": True}, 5: {"blank": True}, 6: {"blank": False}}
    rows = [aired(seq, START + seq, **switches.get(seq, {})) for seq in range(1, 8)]
    assert [row["number"] for row in cells(recap.build(rows, False, "csv", None).text)] == ["3", "7"]


def test_a_pool_first_seen_through_a_cast_starts_from_what_it_held_before():
    pools = [{"id": "mana", "name": "Mana", "value": 2, "max": 9}]
    caster = {"id": "mira", "name": "Mira", "penalty": 0, "pools": pools}
    alert = {"spell": "Haste", "outcome": "cast", "headline": "", "cost": 3}
    rows = [aired(1, START), aired(2, START + 50, caster=caster, alert=alert)]
    assert recap.build(rows, False, None, None).series[0].points == [(START, 5), (START + 50, 2)]


@pytest.mark.parametrize(("before", "span"), [(None, (4, 4)), (99, (4, 4)), (4, (1, 3)), (3, (1, 2)), (1, (0, 0))])
def test_a_pause_of_four_hours_ends_an_evening(before, span):
    times = [0, 4 * HOUR - 1, 5 * HOUR, 9 * HOUR]
    rows = [aired(seq, START + at) for seq, at in enumerate(times, 1)]
    found = recap.answer(history_of(rows, []), AskRecap(id="q", before=before))
    assert (found.first, found.last) == span


def test_older_evenings_are_not_read():
    rows, read = [aired(n + 1, START + n // 500 * 24 * HOUR) for n in range(20_000)], []
    found = recap.answer(history_of(rows, read), AskRecap(id="q"))
    assert (found.first, found.last) == (19_501, 20_000)
    assert len(read) < 1000


async def test_an_evening_that_was_blanked_throughout_airs_nothing(table):
    gm = await table.gm()
    await gm.do(type="blank", on=True)
    viewer = await table.viewer()
    await gm.do(type="put_caster", caster=MIRA)
    await gm.do(cast("Haste", 3))

    assert "Haste" not in json.dumps([await viewer.next("event"), await viewer.next("event")])
    assert "Mira" not in (await gm.ask(type="recap", format="markdown"))["text"]
