import re
from pathlib import Path

import pytest

from spellbridge.cli.client import gm_connection
from tests.bridge.commands import run

ROOT = Path(__file__).parents[2]
PARTY = ROOT / "fixtures" / "party.toml"
STAT_BLOCK = ROOT / "fixtures" / "stat-block.txt"
SAMPLE = PARTY.read_text(encoding="utf-8")
DOCS = (ROOT / "docs" / "party-file.md").read_text(encoding="utf-8")
HASTE = {"id": "haste", "name": "Haste", "level": 3}


async def send(data, *requests):
    async with gm_connection(data, None) as connection:
        for number, request in enumerate(requests):
            answer = await connection.ask({"id": f"{request['type']}-{number}"} | request)
            assert answer["type"] != "error", answer
    return answer


async def casters(data):
    return {row["standing"]["id"]: row for row in (await send(data, {"type": "state"}))["casters"]}


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "party.toml").write_text(SAMPLE, encoding="utf-8")
    return path


@pytest.fixture
def data(tmp_path):
    (data := tmp_path / "data").mkdir()
    return data


@pytest.fixture
async def played(file, data):
    """The sample party, with Mira hurt and her Haste cast."""
    await run("party", file, "--data", data)
    hurt = {"type": "adjust", "caster": "mira", "resource": "hp", "set": 5}
    await send(data, {"type": "cast", "caster": "mira", "spell": HASTE}, hurt)
    return await casters(data)


async def test_a_party_is_loaded(file, data):
    assert "Mira: added (Mana 16/16, Hit points 32/32)" in await run("party", file, "--data", data)
    assert list(await casters(data)) == ["mira", "oswin", "tamsin", "korrin", "ilka", "widow"]


async def test_a_mistyped_folder_is_refused_and_an_empty_one_is_announced(file, data):
    for mistyped in (data / "typo", data.parent):
        assert "no journal" in await run("party", file, "--data", mistyped, status=1)
    assert (list(data.iterdir()), (data.parent / "journal.sqlite3").exists()) == ([], False)
    assert "Created a new data folder" in await run("party", file, "--data", data)


async def test_a_stat_block_joins_a_running_daemon_as_a_hidden_caster(table, gm):
    output = await run("party", STAT_BLOCK, "--data", table.daemon.data, "--table", table.name)
    assert "Marsh Oracle: added" in output
    [row] = (await gm.ask(type="state"))["casters"]
    assert (row["shown"], row["standing"]["hp"], (await table.viewer()).snapshot["casters"]) == (False, 58, [])


async def test_a_text_file_is_a_stat_block_unless_it_has_casters(tmp_path):
    text = tmp_path / "party.toml.txt"
    text.write_text(SAMPLE, encoding="utf-8")
    assert await run("sheet", text) == await run("sheet", PARTY)
    text.write_text(STAT_BLOCK.read_text(encoding="utf-8").replace("Will +10", ""), encoding="utf-8")
    assert f'{text} > caster "Marsh Oracle": The saves are missing' in await run("sheet", text, status=1)


async def test_a_likely_slip_is_pointed_out_and_loaded(file, data):
    file.write_text(SAMPLE.replace("hp = 32", "hp = 50\nmax_hp = 20"), encoding="utf-8")
    output = await run("party", file, "--data", data)
    assert ("more than the `max_hp`" in output, "Mira: added" in output) == (True, True)


async def test_one_bad_caster_keeps_all_out(file, data):
    file.write_text(SAMPLE.replace("hp = 58", ""), encoding="utf-8")
    assert 'caster "The Ashen Widow"' in await run("party", file, "--data", data, status=1)
    assert await casters(data) == {}


async def test_a_sheet_too_big_to_send_keeps_all_out(file, data):
    spells = f'{{ name = "{"x" * 150}", level = 1 }},' * 9000
    file.write_text(SAMPLE.replace('{ name = "Darkness"', spells + '{ name = "Darkness"'), encoding="utf-8")
    assert "too big to send" in await run("party", file, "--data", data, status=1)
    assert await casters(data) == {}


async def test_a_party_is_checked_by_its_tables_rules(file, data):
    await send(data, {"type": "set_rules", "rules": {"foci": ["Fire"]}})
    assert "no focus 'Body'" in await run("party", file, "--data", data, status=1)
    assert await casters(data) == {}


async def test_loading_again_touches_only_the_changed_caster(file, data, played):
    file.write_text(SAMPLE.replace("hp = 26", "hp = 31").replace("hp = 32", "HP = +32 # retyped"), encoding="utf-8")
    output = await run("party", file, "--data", data)
    assert "Mira: unchanged" in output
    assert "Tamsin: updated with what changed in the file (Mana 15/15, Hit points 31/31)" in output
    assert (await casters(data))["mira"] == played["mira"]


async def test_loading_again_keeps_an_edit_made_at_the_table_long_ago(file, data, played):
    edit = {"type": "put_caster", "caster": played["mira"]["sheet"] | {"hp": 4}}
    await send(data, edit, *[{"type": "rest", "caster": "tamsin"}] * 210)
    assert "Mira: unchanged" in await run("party", file, "--data", data)
    assert (await casters(data))["mira"]["standing"]["hp"] == 4


async def test_a_new_cantrip_changes_nothing_else_and_taking_it_out_again_leaves_no_trace(file, data, played):
    file.write_text(SAMPLE.replace('{ name = "Light"', '{ name = "Daze", level = 0 }, { name = "Light"'), "utf-8")
    await run("party", file, "--data", data)
    mira = (await casters(data))["mira"]
    assert (mira["standing"], mira["stock"]) == (played["mira"]["standing"], played["mira"]["stock"])
    assert mira["sheet"]["spellbooks"][0]["spells"][0]["name"] == "Daze"
    file.write_text(SAMPLE, encoding="utf-8")
    await run("party", file, "--data", data)
    mira = (await casters(data))["mira"]
    assert mira["sheet"]["spellbooks"][0]["spells"] == played["mira"]["sheet"]["spellbooks"][0]["spells"]
    assert mira["stock"] == played["mira"]["stock"]


@pytest.mark.parametrize("options", [[], ["--overwrite"]])
async def test_casters_whom_the_gm_hid_stay_off_air(file, data, played, options):
    hidden_sheet = {"type": "put_caster", "caster": played["mira"]["sheet"] | {"hidden": True}}
    await send(data, hidden_sheet, {"type": "show_caster", "caster": "tamsin", "shown": False})
    file.write_text(SAMPLE.replace("reflex = 3", "reflex = 4"), encoding="utf-8")
    await run("party", file, "--data", data, *options)
    now = await casters(data)
    assert [(now[id]["shown"], now[id]["sheet"]["saves"]["reflex"]) for id in ("mira", "tamsin")] == [(False, 4)] * 2


async def test_overwriting_heals_but_gives_no_mana(file, data, played):
    assert "(Mana 13/16, Hit points 32/32)" in await run("party", file, "--data", data, "--overwrite")


async def test_a_change_that_is_taken_back_is_loaded(file, data):
    for hp in (320, 32, 30, 32):
        file.write_text(SAMPLE.replace("hp = 32", f"hp = {hp}"), encoding="utf-8")
        assert f"(Mana 16/16, Hit points {hp}/{hp})" in await run("party", file, "--data", data)


async def test_a_removed_caster_comes_back(file, data, played):
    await send(data, {"type": "remove_caster", "caster": "ilka"})
    assert "Ilka: added" in await run("party", file, "--data", data)
    assert "ilka" in await casters(data)


async def test_a_sheet_shows_its_working():
    output = await run("sheet", PARTY, "KORRIN")
    assert re.search(r"Fortitude +\+8 \(\+3 Warrior, \+3 Dragon Adept, \+2 Con\)", output)
    assert "Mira" not in output


async def test_sheets_follow_a_house_rules_file(tmp_path):
    (rules := tmp_path / "rules.toml").write_text('hit_points = "maximum"')
    output = await run("sheet", PARTY, "--rules", rules)
    assert re.search(r"Hit points +56 ", output)
    assert "The Ashen Widow (widow, hidden)" in output


async def test_no_control_character_leaves_a_sheet(file):
    file.write_text(SAMPLE.replace('name = "', r'name = "a\u001b]0;\u0007\u009b'), encoding="utf-8")
    assert not re.search("[\x1b\x07\x9b]", await run("sheet", file))


async def test_the_manuals_party_gives_the_manuals_odds(file):
    file.write_text(re.search(r"```toml\n(.*?)```", DOCS, re.DOTALL)[1], encoding="utf-8")
    printed = re.search(r"\$ spellbridge odds party.toml Mira Fireball --mana 2\n(.*?)```", DOCS, re.DOTALL)[1]
    assert await run("odds", file, "Mira", "Fireball", "--mana", 2) == printed


@pytest.mark.parametrize(
    ("options", "row"),
    [
        # At +6 − 1 against DC 13, 8 to 20 pass and 3 to 7 strain.
        ("", "3 -1 +6, DC 13 65.0% 25.0% 10.0% 0.0%"),
        ("--hp 3", "3 -1 +6, DC 13 65.0% 25.0% 10.0% 0.0% 35.0%"),
        ("--unprepared discard", "5 -3 +6, DC 13 55.0% 25.0% 20.0% 0.0%"),
        ("--unprepared no-discard", "6 -4 +6, DC 13 50.0% 25.0% 25.0% 0.0%"),
    ],
)
async def test_mana_odds_from_bare_numbers(options, row):
    output = await run("odds", *f"--level 3 --mana 2 --save 6 {options}".split())
    assert output.splitlines()[-1].split() == row.split()


async def test_metatholm_odds_are_the_same_from_a_file_and_from_numbers():
    from_file = (await run("odds", PARTY, "ilka", "veil of dusk", "--magic-power", 1, "--life-force", 2)).splitlines()
    bare = (await run("odds", "--dice", 1, "--magic-power", 1, "--life-force", 2)).splitlines()
    assert from_file[1:] == bare[1:]
    # Two exploding d10 tie one time in eleven, and the caster wins half of the rest.
    assert bare[2].split()[:4] == ["normal", "1", "1", "45.5%"]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("", 1, "need --level, --mana, --save"),
        ("--dice 3", 1, "need --life-force, --magic-power"),
        ("--dice 3 --mana 2", 1, "do not use --mana"),
        ("--dice 3 --strength 1000000", 2, "1<=x<=50"),
        ("FILE Mira", 1, "Name a caster and a spell"),
        ("FILE Mirra Fireball", 1, "Did you mean `Mira`?"),
        ("FILE Mira Firebal", 1, "Did you mean `Fireball`?"),
        ("FILE Mira Fireball --spellbook bard", 1, 'no spellbook "bard"'),
        ("FILE Mira Fireball --mana 99", 1, "Mira has at most 16"),
        ("FILE Mira Fireball --metamagic 2", 1, "no level 5 slots"),
        ("FILE Mira Fireball --save 3", 1, "do not use --save"),
        ("FILE Ilka Thunderbolt --mana 3", 1, "do not use --mana"),
    ],
)
async def test_impossible_odds_are_refused(arguments, status, words):
    arguments = [PARTY if word == "FILE" else word for word in arguments.split()]
    assert words in await run("odds", *arguments, status=status)
