from pathlib import Path

from tests.daemon import Daemon


async def test_a_registered_system_gets_requests_cards_bars_rest_and_undo_with_no_change_to_the_daemon(tmp_path):
    daemon = await Daemon(tmp_path).start(launcher=[Path(__file__).with_name("fourth_system.py")])
    try:
        gm = await daemon.table().gm()
        await gm.do(type="put_caster", caster={"id": "ulf", "name": "Ulf"})
        viewer = await daemon.table().viewer()

        described = await gm.ask(type="castable", caster="ulf")
        (offer,) = described["offers"]
        assert (offer["name"], offer["request"]) == ("Carve", {"type": "carve", "caster": "ulf"})
        assert described["forms"][offer["form"]][0] == {
            "path": ["rune"],
            "label": "Rune",
            "kind": "text",
            "required": True,
        }
        quote = await gm.ask(**offer["request"] | {"type": offer["quote"], "rune": "Isa"})
        assert (quote["view"]["title"], quote["view"]["pools"][0]["text"]) == ("Isa", "2 / 3")

        first = await gm.do(type="carve", caster="ulf", rune="Isa")
        await gm.do(type="carve", caster="ulf", rune="Tiwaz")
        assert first["caster"]["runes"] == 2
        assert "One rune" in first["effects"][0]["html"]
        (pool,) = (await viewer.next("event"))["caster"]["pools"]
        assert (pool["name"], pool["text"]) == ("Runes", "2 / 3")
        assert (await gm.do(type="undo", entry=first["seq"]))["caster"]["runes"] == 2
        assert (await gm.do(type="rest", caster="ulf"))["caster"]["runes"] == 3
    finally:
        await daemon.stop()
