"""Recaps of evenings that were played through a real daemon."""

import csv
import io
import json
import re
from datetime import datetime, timedelta

import pytest

from spellbridge.cli.client import gm_connection
from spellbridge.data_folder import DataFolder
from spellbridge.errors import UserError
from tests.bridge import requests
from tests.bridge.commands import run
from tests.bridge.local_table import START
from tests.bridge.requests import BEHIND, amend, decide, focus_cast, mage, rest, show, sorcerer, undo

HOUR = 3_600_000
MIRA = requests.wizard()["caster"]
ILKA = mage()["caster"]
LICH = MIRA | {"id": "lich", "name": "Vhaeros", "hidden": True}


def cast(name, level, **fields):
    return requests.cast(level, name, **fields)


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
        ["Mira", "Fireball", "fizzled", "", "", "-4", "", "-2", "True"],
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


async def chapters(local, **query):
    return (await local.recap(format="markdown", **query))["text"].split("```")[1].splitlines()[1:]


async def test_chapters_start_at_zero_and_lie_ten_seconds_apart(local):
    for number, second in enumerate([-30, 12, 21, 22, 700, 3725], 1):
        local.now = START + second * 1000
        await local.do(sorcerer())
        await local.do(cast(f"S{number}", 0))
    titles = ["0:00 Start", "0:12 S2 (and 1 more)", "0:22 S4", "11:40 S5", "1:02:05 S6"]
    assert [
        re.sub(r"Mira: |\. The spell is cast", "", line) for line in await chapters(local, stream_start=START)
    ] == titles
    assert [line[:13] for line in (await chapters(local))[:2]] == ["0:00 Mira: S1", "0:42 Mira: S2"]


async def test_a_stream_that_starts_after_the_evening_or_long_before_it_is_refused(local):
    await local.do(sorcerer())
    with pytest.raises(UserError, match="cannot have started after"):
        await local.recap(format="csv", stream_start=START + 1)
    earliest = START - 12 * 3_600_000
    assert ",12:00:00," in (await local.recap(format="csv", stream_start=earliest))["text"]
    with pytest.raises(UserError, match="more than 12 hours before"):
        await local.recap(format="csv", stream_start=earliest - 1)


async def test_the_spoiler_free_recap_tells_what_stood(local):
    await local.do(sorcerer())
    slip = await local.do(cast("Slip", 3))
    await local.do(cast("Web", 2))
    overdrawn = await local.do(cast("Bolt", 2, dice=[1, 4, 4]))
    await local.do(undo(slip))
    await local.do(amend(overdrawn, "cast"))
    answer = await local.recap(format="csv")
    rows = [(row["spell"], row["outcome"], row["cost"], row["damage"]) for row in cells(answer["text"])[1:]]
    assert rows == [("Web", "cast", "2", ""), ("Bolt", "cast", "2", "")]
    assert courses(answer) == courses(await local.recap(spoilers=True)) == {("Mira", "Mana"): [6, 4, 2]}
    for format in ("markdown", "jsonl"):
        assert not re.search("Slip|fizzle|taken back", (await local.recap(format=format))["text"])


@pytest.mark.parametrize("spoilers", [False, True])
async def test_the_cost_column_adds_up_to_what_was_paid(local, spoilers):
    await local.do(mage(magic_force=3))
    casts = [await local.do(focus_cast(BEHIND)) for _ in range(5)]
    await local.do(decide(casts[0], pay=False))
    await local.do(undo(await local.do(decide(casts[1]))))
    await local.do(amend(await local.do(decide(casts[2])), "cast"))
    await local.do(decide(casts[3]))
    await local.do(decide(casts[4], use_life_force=True))
    rows = cells((await local.recap(format="csv", spoilers=spoilers))["text"])
    assert sum(int(row["cost"] or 0) for row in rows) == 4


@pytest.mark.parametrize("spoilers", [False, True])
async def test_a_second_evening_begins_on_the_figures_that_the_first_left(local, spoilers):
    for request in (sorcerer(), cast("Web", 2), cast("Fly", 3)):
        await local.do(request)
    local.now += 24 * HOUR
    await local.do(rest())
    assert courses(await local.recap(spoilers=spoilers)) == {("Mira", "Mana"): [1, 6]}


async def test_an_undo_on_a_later_evening_reaches_both_recaps(local):
    await local.do(sorcerer())
    slip = await local.do(cast("Slip", 3))
    local.now += 24 * HOUR
    await local.do(undo(slip))
    await local.do(cast("Web", 2))
    assert courses(await local.recap()) == {("Mira", "Mana"): [6, 4]}
    assert "Slip" not in (await local.recap(format="csv", before=3))["text"]


@pytest.mark.parametrize("spoilers", [False, True])
async def test_correcting_an_earlier_evening_keeps_the_course_of_this_one(local, spoilers):
    for request in (sorcerer(), mage(magic_force=1), cast("Spark", 1)):
        await local.do(request)
    slip = await local.do(cast("Slip", 2))
    paid = await local.do(decide(await local.do(focus_cast(BEHIND)), use_life_force=True))
    local.now += 24 * HOUR
    for request in (cast("Fly", 3), rest(), undo(slip), focus_cast(BEHIND), amend(paid, "cast")):
        await local.do(request)
    expected = {("Mira", "Mana"): [5, 2, 6], ("Ilka", "Magic Power"): [1]}
    life_force = {("Ilka", "Life Force"): [10]} if spoilers else {}
    assert courses(await local.recap(spoilers=spoilers)) == expected | life_force


async def test_an_evening_begins_on_the_bars_as_the_last_blank_left_them(local):
    for request in (sorcerer(), cast("Fly", 3), {"type": "blank", "on": True}, rest(), {"type": "blank", "on": False}):
        await local.do(request)
    local.now += 24 * HOUR
    await local.do(cast("Spark", 1))
    assert courses(await local.recap()) == {("Mira", "Mana"): [6, 5]}


async def test_an_undo_across_an_alias_leaves_each_name_its_own_figures(local):
    await local.do(sorcerer())
    await local.do(cast("Web", 2))
    slip = await local.do(cast("Slip", 1, secret=True))
    for request in (show(alias="A beggar"), cast("Spark", 1), show(), undo(slip)):
        await local.do(request)
    assert courses(await local.recap()) == {("Mira", "Mana"): [6, 4, 3], ("A beggar", "Mana"): [6, 5]}


async def test_a_decided_cast_that_is_amended_is_told_once(local):
    await local.do(mage())
    await local.do(amend(await local.do(decide(await local.do(focus_cast(BEHIND)))), "abandoned"))
    rows = cells((await local.recap(format="csv"))["text"])[1:]
    assert [(row["spell"], row["outcome"]) for row in rows] == [("Stone Skin", "abandoned")]


async def test_what_happened_under_a_blank_is_counted_once_it_lifts_and_never_named(local):
    for request in (sorcerer(), {"type": "blank", "on": True}, cast("Fly", 3)):
        await local.do(request)
    assert courses(await local.recap()) == {("Mira", "Mana"): [6]}
    await local.do(type="blank", on=False)
    answer = await local.recap(format="jsonl")
    assert courses(answer) == {("Mira", "Mana"): [6, 3]}
    assert "Fly" not in answer["text"]


async def test_a_bar_that_a_blank_left_unchanged_ends_on_its_figure(local):
    await local.do(sorcerer())
    slip = await local.do(cast("Slip", 3))
    for request in ({"type": "blank", "on": True}, undo(slip), cast("Fly", 3), {"type": "blank", "on": False}):
        await local.do(request)
    assert courses(await local.recap()) == {("Mira", "Mana"): [6, 3]}


async def test_each_disguise_is_a_stranger(local):
    await local.do(sorcerer(hidden=True))
    for alias, level in (("A beggar", 3), ("A baker", 1)):
        await local.do(show(alias=alias))
        await local.do(cast("Spark", level))
    assert courses(await local.recap()) == {("A beggar", "Mana"): [6, 3], ("A baker", "Mana"): [6, 5]}


async def test_a_rehearsal_is_in_no_recap_and_makes_no_evening(local):
    await local.do(sorcerer())
    local.now += 24 * HOUR
    await local.do(sorcerer(id="rehearsal:1", name="Dummy", hidden=True))
    answer = await local.recap(spoilers=True, format="csv")
    assert (answer["first"], answer["last"], "Dummy" in answer["text"]) == (1, 1, False)


@pytest.mark.parametrize(("before", "span"), [(None, (4, 4)), (99, (4, 4)), (4, (1, 3)), (3, (1, 2)), (1, (0, 0))])
async def test_a_pause_of_four_hours_ends_an_evening(local, before, span):
    for at in [0, 4 * HOUR - 1, 5 * HOUR, 9 * HOUR]:
        local.now = START + at
        await local.do(sorcerer())
    found = await local.recap(before=before)
    assert (found["first"], found["last"]) == span


async def test_older_evenings_are_not_read(local):
    await local.do(sorcerer())
    for number in range(1000):
        local.now = START + number // 100 * 24 * HOUR
        await local.do(rest())
    with local.counting_reads() as read:
        found = await local.recap()
    assert (found["first"], found["last"]) == (902, 1001)
    assert min(read) > 800


async def test_the_command_needs_the_time_of_a_stream_start_but_not_its_seconds(table):
    gm = await table.gm()
    await gm.do(sorcerer())
    await gm.close()
    command = ("recap", "--data", table.daemon.data, "--table", table.name, "--stream-start")
    assert "does not match the formats" in await run(*command, "2020-01-05", status=2)
    assert "Mira" in await run(*command, f"{datetime.now() - timedelta(hours=1):%Y-%m-%d %H:%M}")
