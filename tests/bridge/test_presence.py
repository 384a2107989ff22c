"""The presence, the pre-show check and the test alert say what is really connected."""

from tests.bridge.requests import heard


async def check(gm, id):
    return next((one for one in (await gm.ask(type="checkup"))["checks"] if one["id"] == id), None)


async def test_only_an_overlay_counts_as_an_overlay(table, gm):
    feed = await table.daemon.dial(f"/feed?token={table.viewer_token}")
    await feed.next("snapshot")
    await table.invited(gm, "producer")
    await table.invited(gm, "player")
    for client in ("preview", "console", "tabletop"):
        await (await table.daemon.dial()).hello(table.viewer_token, client)
    presence, finding = await gm.ask(type="presence"), await check(gm, "overlays")
    assert (presence["overlays"], presence["feeds"], presence["tabletops"]) == (0, 1, [])
    assert (finding["ok"], "stream tool" in finding["text"]) == (False, True)
    assert "No overlay is connected" in (await gm.ask(type="test_alert"))["message"]
    await feed.next("event", kind="test_alert")

    await table.viewer()
    assert (await check(gm, "overlays"))["text"] == "1 overlay live."
    assert "message" not in await gm.ask(type="test_alert")


async def test_no_test_alert_goes_out_under_a_blank(table, gm):
    await gm.do(type="blank", on=True)
    viewer = await table.viewer()
    assert "blanked" in (await gm.ask(type="test_alert"))["message"]
    assert await heard(viewer, "event") == []


async def test_other_consoles_learn_of_a_new_viewer_token(table, gm):
    other = await table.gm()
    tokens = await gm.ask(type="tokens", replace="viewer", id="t")
    assert await other.next("tokens") | {"id": "t"} == tokens


async def test_a_roll20_mod_that_does_not_answer_is_a_finding(table, gm):
    tabletop = await table.gm("tabletop")
    for mod_ok in (False, True):
        await tabletop.send({"type": "report", "mod_ok": mod_ok})
        await tabletop.send({"type": "heartbeat"})
        await tabletop.next("lease")
        assert (await check(gm, "mod") is None) == mod_ok
