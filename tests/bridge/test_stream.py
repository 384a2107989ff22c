"""Portraits, sounds, designs, set-up ticks and the public log, through the protocol."""

import io
from base64 import b64decode, b64encode

import pytest
from PIL import Image

from tests.media import picture, wav

BOOK = {"id": "b", "casting": "spontaneous", "slots": {"1": 4}}
MIRA = {"id": "mira", "name": "Mira", "hp": 9, "saves": {"fortitude": 1, "will": 1}, "spellbooks": [BOOK]}
LICH = MIRA | {"id": "lich", "name": "Vhaeros", "hidden": True}
SHIELD = {"type": "cast", "caster": "mira", "spell": {"name": "Shield", "level": 1}}


def encoded(file):
    return b64encode(file).decode()


async def overlay(table, **report):
    viewer = await table.viewer()
    await viewer.send({"type": "overlay_report", **report})
    viewer.styling = await viewer.next("styling")
    return viewer


async def dress(gm, caster="mira", file=None, **fields):
    """Upload a portrait, and return the name of its file."""
    answer = await gm.ask(type="set_look", caster=caster, picture=encoded(file or picture()), **fields)
    assert answer["type"] == "done", answer
    return (await gm.ask(type="stream_settings"))["looks"][caster][fields.get("source", "gm")]["portrait"]


async def fetch(table, name, token=None):
    status, _, body = await table.daemon.get(f"/media?token={token or table.viewer_token}&file={name}")
    return status, body


async def done_steps(gm):
    return set((await gm.ask(type="presence"))["setup"]["done"])


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
async def test_a_picture_becomes_a_small_square_without_its_metadata(table, gm, kind):
    await gm.do(type="put_caster", caster=MIRA)
    exif = Image.Exif()
    exif[0x010E] = "The traitor"
    name = await dress(gm, file=picture(size=(600, 900), kind=kind, exif=exif))
    status, body = await fetch(table, name)
    with Image.open(io.BytesIO(body)) as image:
        assert (status, image.format, image.size) == (200, "WEBP", (256, 256))
    assert b"traitor" not in body
    assert b64decode((await gm.ask(type="portrait", caster="mira"))["picture"]) == body
    assert (await fetch(table, name, token="wrong"))[0] == 401


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"picture": encoded(b"<svg/>")}, "not a whole PNG"),
        ({"picture": encoded(picture()[:80])}, "not a whole PNG"),
        ({"picture": encoded(picture(kind="BMP"))}, "not a whole PNG"),
        ({"picture": encoded(picture(size=(4097, 1)))}, "4096 pixels"),
        ({"picture": encoded(bytes(1024 * 1024 + 1))}, "1 MB"),
        ({"colour": "red"}, "colour"),
        ({"caster": "nobody"}, "no caster"),
    ],
    ids=["svg", "cut short", "bmp", "too wide", "too heavy", "colour", "caster"],
)
async def test_a_bad_look_is_refused_and_the_old_one_stays(table, gm, fields, cause):
    await gm.do(type="put_caster", caster=MIRA)
    name = await dress(gm)
    assert cause in (await gm.ask({"type": "set_look", "caster": "mira"} | fields))["message"]
    assert (await fetch(table, name))[0] == 200


async def test_the_gms_look_wins_over_the_tabletops_until_it_is_removed(table, gm):
    await gm.do(type="put_caster", caster=MIRA)
    uploaded = await dress(gm, file=picture("red"))
    sent = await dress(gm, file=picture("blue"), source="tabletop", colour="#AA00FF")
    viewer = await overlay(table)
    assert viewer.styling["looks"] == {"mira": {"name": "Mira", "portrait": uploaded, "colour": "#aa00ff"}}
    assert (await fetch(table, sent))[0] == 404
    await gm.ask(type="set_look", caster="mira", picture="")
    assert (await viewer.next("styling"))["looks"]["mira"]["portrait"] == sent
    assert [(await fetch(table, name))[0] for name in (uploaded, sent)] == [404, 200]


async def test_a_look_is_public_only_while_its_caster_is_on_air_under_her_own_name(table, gm):
    await gm.do(type="put_caster", caster=LICH)
    viewer = await overlay(table)
    name = await dress(gm, "lich", colour="#123456")
    show = {"type": "show_caster", "caster": "lich", "shown": True}
    missing = await fetch(table, "0" * 32)
    for step in [show | {"alias": "A beggar"}, {"type": "blank", "on": True}, show, show | {"shown": False}]:
        assert await fetch(table, name) == missing
        await gm.do(step)
    await gm.do(type="blank", on=False)
    assert await fetch(table, name, token=table.gm_token) == missing
    await viewer.next("event", blank=False)
    assert [message for message in viewer.skipped if message["type"] == "styling"] == []

    for hiding in [show | {"alias": "A monk"}, show | {"shown": False}, {"type": "remove_caster", "caster": "lich"}]:
        await gm.do(show)
        assert [look["colour"] for look in (await viewer.next("styling"))["looks"].values()] == ["#123456"]
        assert (await fetch(table, name))[0] == 200
        await gm.do(hiding)
        assert (await viewer.next("styling"))["looks"] == {}
        assert await fetch(table, name) == missing


async def test_a_design_keeps_its_id_through_a_rename_and_reaches_only_its_own_overlays(table, gm):
    saved = await gm.ask(type="save_design", design={"name": "Main scene", "theme": "neon"})
    viewer, plain = await overlay(table, design=saved["design"]), await overlay(table, view="party")
    assert (saved["design"], "design" in plain.styling) == ("main-scene", False)
    await gm.ask(type="save_design", replaces="main-scene", design={"name": "Fight", "delay": 3})
    assert (await viewer.next("styling"))["design"] == {"name": "Fight", "delay": 3}
    assert (await gm.ask(type="save_design", design={"name": "Main scene"}))["design"] == "main-scene-2"
    sources = (await gm.ask(type="presence"))["sources"]
    assert [(source["design"], source["view"]) for source in sources] == [(None, "party"), ("Fight", "all")]

    await gm.ask(type="delete_design", design="main-scene")
    assert "design" not in await viewer.next("styling")
    assert "design was deleted" in (await gm.ask(type="checkup"))["checks"][-1]["text"]


@pytest.mark.parametrize(
    ("design", "cause"),
    [
        ({"name": "Late", "delay": 90}, "delay"),
        ({"name": "Nobody", "view": "caster"}, "choose the caster"),
        ({"name": " "}, "needs a name"),
        ({"name": "main "}, "already a design"),
    ],
)
async def test_a_design_that_cannot_work_is_refused(gm, design, cause):
    await gm.ask(type="save_design", design={"name": "Main"})
    assert cause in (await gm.ask(type="save_design", design=design))["message"]


async def test_looks_sounds_designs_and_ticks_outlive_a_restart(daemon):
    table = daemon.table()
    gm = await table.gm()
    await gm.do(type="put_caster", caster=MIRA)
    name = await dress(gm)
    assert "not a WAV" in (await gm.ask(type="set_sound", cue="cast", sound=encoded(picture())))["message"]
    await gm.ask(type="set_sound", cue="cast", sound=encoded(wav()))
    await gm.ask(type="save_design", design={"name": "Main"})
    await gm.ask(type="choose_tabletop", tabletop="none")
    await daemon.kill()
    await daemon.start()
    styling = (await overlay(table, design="main")).styling
    assert (styling["design"], styling["looks"]["mira"]["portrait"]) == ({"name": "Main"}, name)
    assert await fetch(table, styling["sounds"]["cast"]) == (200, wav())
    assert (await (await table.gm()).ask(type="presence"))["setup"]["tabletop"] == "none"


async def test_a_tick_needs_proof_and_goes_with_the_token_that_it_rests_on(table, gm):
    tabletop = await table.gm("tabletop")
    await tabletop.send({"type": "report", "platform": "Roll20", "mod_ok": False})
    assert await done_steps(tabletop) == {"roll20:installed", "roll20:paired"}
    await tabletop.send({"type": "report", "platform": "Roll20", "mod_ok": True})
    assert "roll20:mod" in await done_steps(tabletop)

    await table.daemon.dial(f"/feed?token={table.viewer_token}")
    assert "No overlay is connected" in (await gm.ask(type="test_alert"))["message"]
    await overlay(table, view="party")
    assert "No connected overlay shows alerts" in (await gm.ask(type="test_alert"))["message"]
    assert "test_alert" not in await done_steps(gm)
    await overlay(table)
    assert "message" not in await gm.ask(type="test_alert")

    await gm.ask(type="tokens", replace="gm")
    assert await done_steps(gm) == {"roll20:installed", "test_alert"}
    await gm.ask(type="tokens", replace="viewer")
    assert await done_steps(gm) == {"roll20:installed"}


async def test_the_public_log_holds_what_viewers_were_sent_and_nothing_else(table, gm):
    producer = await table.invited(gm, "producer")
    assert (await producer.ask(type="public_log"))["lines"] == []
    for request in [
        {"type": "put_caster", "caster": LICH},
        {"type": "put_caster", "caster": MIRA},
        *[SHIELD | {"caster": "lich"}] * 3,
        SHIELD,
        SHIELD | {"secret": True},
        {"type": "blank", "on": True},
        SHIELD,
    ]:
        await gm.do(request)
    assert [line["text"] for line in (await producer.ask(type="public_log"))["lines"]] == [
        "Mira has 4 of 4 Mana.",
        "Mira: Shield. The spell is cast.",
        "The overlays are blanked.",
    ]
    assert "setup" not in await producer.ask(type="presence")


async def test_viewers_see_only_the_conditions_that_open_casts_explain(table, gm):
    await gm.ask(type="set_rules", rules={"threshold": [{"at_most": "maximum // 2", "condition": "fatigued"}]})
    await gm.do(type="put_caster", caster=MIRA)
    await gm.do(SHIELD, secret=True)
    assert [status["id"] for status in (await gm.do(SHIELD))["caster"]["statuses"]] == ["fatigued"]
    viewer = await table.viewer()
    assert "conditions" not in viewer.snapshot["casters"][0]
    await gm.do(SHIELD)
    assert (await viewer.next("event"))["caster"]["conditions"] == ["Fatigued"]
