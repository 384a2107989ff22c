"""A player's own client is held to what her sheet says of a spell."""

import pytest

from tests.bridge.requests import cast, mage, refusal, spell, wizard

STONE_SKIN = {"name": "Stone Skin", "focus": "body", "level": 2}


@pytest.fixture
async def alice(table, gm):
    """Mira has 5 mana, and Haste is on her sheet only as prepared."""
    mira, ilka = wizard(special_abilities=[{"name": "Ring", "per_day": 1, "gives": "free_cast"}]), mage()
    mira["caster"]["spellbooks"][0]["spells"] = [
        spell("Sleep", 1) | {"components": ["verbal"]},
        spell("Glow", 1) | {"at_will": True},
        spell("Fireball", 3),
    ]
    ilka["caster"]["metatholm"]["spells"] = [STONE_SKIN]
    await gm.do(mira)
    await gm.do(ilka)
    alice = await table.invited(gm, "player", casters=["mira", "ilka"])
    yield alice
    await alice.close()


def prepare(*rows):
    return {"type": "prepare", "caster": "mira", "prepared": list(rows)}


async def test_she_cannot_make_a_spell_cheaper_than_her_sheet_says(gm, alice):
    fireball_as_haste = spell("Haste", 3) | {"name": "Fireball"}
    for request, reason in (
        (cast(1, "Fireball"), "Fireball is a level 3 spell in wizard, not level 1."),
        (cast(spell={"id": "new", "name": "FIREBALL", "level": 0}), "is a level 3 spell"),
        (cast(1, "Haste"), "is a level 3 spell"),
        (cast(spell=fireball_as_haste), "is that of Haste in wizard, not of Fireball."),
        (cast(3, "Glow"), "at will only at level 1"),
        (cast(1, "Glow", metamagic=2), "at will only at level 1"),
        (cast(9, "Wish", ability="ring"), "no level 9 slots"),
        (prepare(spell("Fireball", 0)), "is a level 3 spell"),
        (prepare(fireball_as_haste), "is that of Haste"),
        ({"type": "focus_cast", "caster": "ilka", "spell": STONE_SKIN | {"level": 0}, "strength": 1}, "is Body 2"),
    ):
        answer = await refusal(alice, request)
        assert (answer["code"], reason in answer["message"]) == ("forbidden", True), answer
    assert (await gm.ask(type="state"))["seq"] == 2


async def test_she_cannot_leave_out_a_spells_components(alice):
    silent = cast(spell=spell("Sleep", 1) | {"components": []}, situation={"silenced": True})
    assert (await refusal(alice, silent))["message"] == "Sleep has a verbal component, and Mira is silenced."


async def test_honest_requests_cost_her_what_they_cost_the_gm(gm, alice):
    for request, cost in (
        (cast(3, "Fireball"), 5),
        (cast(spell={"name": "haste", "level": 3}), 3),
        (cast(1, "Sleep", metamagic=2), 5),
        (cast(1, "Glow"), 0),
        (cast(3, "Fireball", ability="ring"), 0),
        (cast(1, "Unlisted"), 2),
    ):
        assert [(await client.ask(request, type="quote"))["cost"] for client in (alice, gm)] == [cost, cost]
    await alice.do(prepare(spell("Sleep", 3), {"name": "Unlisted", "level": 1}))
    assert (await alice.do(cast(3, "Sleep")))["result"]["cost"] == 3
