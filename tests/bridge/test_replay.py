import json
import re

import msgspec
import pytest

from spellbridge.cli.client import gm_connection
from spellbridge.files import party_file, requests_file
from spellrules import Sheet
from tests.bridge.test_party_commands import PARTY, casters, run

EVENING = PARTY.with_name("evening.jsonl")
SCRIPT = list(requests_file.read(EVENING).values())
MIRA = SCRIPT[0]
REST = {"type": "rest", "caster": "mira"}


@pytest.fixture
def saved(tmp_path):
    def save(*lines):
        path = tmp_path / "requests.jsonl"
        path.write_text("\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines))
        return path

    return save


def test_the_evening_begins_with_the_sample_party_and_casts_its_spells():
    sheets = party_file.read(PARTY)
    assert [msgspec.convert(line["caster"], Sheet, str_keys=True) for line in SCRIPT[: len(sheets)]] == sheets
    known = {
        sheet.id: json.loads(msgspec.json.encode((sheet.metatholm or sheet.spellbooks[0]).spells))
        for sheet in sheets
        if sheet.metatholm or sheet.spellbooks
    }
    assert all(line["spell"] in known[line["caster"]] for line in SCRIPT if "spell" in line)


async def play(connection, lines, suffix):
    """As the demo does."""
    answers = {}
    for line in lines:
        ids = {field: line[field] + suffix for field in ("id", "cast", "request") if field in line}
        answers[line["id"]] = answer = await connection.ask(line | ids)
        assert answer["type"] == "entry", answer
    return answers


async def test_the_evening_tells_the_same_story_each_time_and_ends_at_rest():
    async with gm_connection(None, None) as connection:
        for suffix in "abc":
            answers = await play(connection, SCRIPT, suffix)
            outcomes = {id: answer["result"]["outcome"] for id, answer in answers.items() if answer.get("result")}
            assert {id: outcome for id, outcome in outcomes.items() if outcome != "cast"} == {
                "thunderbolt": "pending",
                "sphere-3": "fizzled",
                "fireball-3": "strained",
            }
            assert answers["fireball-1"]["result"]["discarded"] == "dispel-magic"
            assert answers["sphere-2"]["result"]["deficit"] == 1
            assert answers["pay"]["caster"]["life_force"] == 9
            assert [caster["id"] for caster in answers["round-4"]["casters"]] == ["ilka"]
            for row in (await connection.ask({"type": "state", "id": "state"}))["casters"]:
                standing = row["standing"]
                assert standing["pending"] == standing["statuses"] == []
                assert all(pool["value"] == pool["max"] for pool in standing["pools"] if pool["id"] != "life_force")


async def test_the_evening_plays_after_being_stopped_anywhere():
    async with gm_connection(None, None) as connection:
        for stop in range(len(SCRIPT) + 1):
            answers = await play(connection, SCRIPT[:stop], f"-{stop}")
    assert len(answers) == len(SCRIPT)


async def test_the_evening_is_printed_as_cards():
    output = await run("replay", EVENING)
    assert re.search(r"Mira: Fireball.*\n.*Strained, but it holds", output)
    assert "Mana -4/16, Hit points 23/32, Mana deficit" in output
    assert "Pay with 1 Life Force / Give up" in output
    assert re.search(r"Silence.*\[secret\]", output)
    assert re.search(r"Darkness.*\[GM only\]", output)
    assert output.endswith(f"{len(SCRIPT)} played, 0 refused.\n")


async def test_refusals_have_their_lines_and_the_rest_is_played(saved):
    fireball = {
        "type": "cast",
        "id": "f",
        "caster": "mira",
        "spell": {"id": "fireball", "name": "Fireball", "level": 3},
    }
    path = saved(
        MIRA, "", REST | {"id": "a", "caster": "nobody"}, {"type": "nap"}, fireball, {"id": []}, REST | {"id": "a"}
    )
    output = await run("replay", path, status=1)
    assert re.findall(r"Line (\d+) was refused", output) == ["3", "4", "5", "6"]
    assert "Set `discard` to one of: haste, dispel-magic" in output
    assert output.index("Fully rested") > output.index("Line 6")


async def test_a_broken_line_stops_everything(saved, tmp_path):
    assert "line 2" in await run("replay", saved(MIRA, "{"), "--data", tmp_path / "data", status=1)
    assert await casters(tmp_path / "data") == {}


async def test_a_real_table_plays_each_id_once(saved, tmp_path):
    await run("table", "add", "Ours", "--data", tmp_path / "data")
    drain = {"type": "adjust", "id": "d", "caster": "mira", "grant": -3}
    for _ in range(2):
        output = await run("replay", saved(MIRA, drain, drain), "--data", tmp_path / "data")
    assert output.count("[played before]") == 3
    assert (await casters(tmp_path / "data"))["mira"]["standing"]["mana"] == 13


async def test_the_usual_data_folder_is_played_on_only_when_a_table_is_named(saved, tmp_path, monkeypatch):
    monkeypatch.setenv("SPELLBRIDGE_DATA", str(tmp_path / "data"))
    await run("replay", saved(MIRA))
    assert await casters(tmp_path / "data") == {}
    await run("replay", saved(MIRA), "--table", "My table")
    assert list(await casters(tmp_path / "data")) == ["mira"]


async def test_a_line_may_have_no_id_but_not_anothers(saved):
    output = await run("replay", saved(MIRA, REST, REST, REST | {"id": MIRA["id"]}), status=1)
    assert "Line 4 was refused: Line 1 has the same `id`" in output
    assert output.endswith("3 played, 1 refused.\n")


async def test_a_tabletops_message_does_not_hang_it(saved):
    assert re.search("[Ll]ine 1", await run("replay", saved({"type": "heartbeat", "sent": 1}), status=1))


async def test_quotes_and_queries_are_printed(saved):
    quote = {"type": "quote", "id": "q", "caster": "mira", "spell": {"id": "haste", "name": "Haste", "level": 3}}
    output = await run("replay", saved(MIRA, quote, {"type": "tokens", "id": "t"}))
    assert re.search(r"Cost +Mana after.*\n +3 +13 ", output)
    assert "Line 3: tokens\n" in output


async def test_a_long_file_is_played_in_order(saved):
    lines = [{"type": "adjust", "id": f"a{n}", "caster": "mira", "set": -n} for n in range(1000)]
    output = await run("replay", saved(MIRA, *lines))
    assert re.findall(r"Mana (-?\d+)/16", output) == ["16", *(str(-n) for n in range(1000))]


async def test_a_request_over_the_size_limit_is_named(saved):
    output = await run("replay", saved(MIRA, REST | {"id": "big", "pad": "x" * 3_000_000}), status=1)
    assert "line 2: a request may be at most 2 MB" in output


async def test_no_control_character_reaches_the_terminal(saved):
    name = "a\x1b]0;title\x07\x9b2J\r\u202eb"
    spell = {"id": "x", "name": name, "level": 0}
    cast = {"type": "cast", "id": "c", "caster": "mira", "spell": spell}
    path = saved(MIRA | {"caster": MIRA["caster"] | {"name": name}}, cast, cast | {"id": "d", name: 1})
    output = await run("replay", path, status=1)
    assert "title" in output
    assert not re.search("[\x1b\x07\x9b\r\u202e]", output)
