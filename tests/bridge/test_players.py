"""What an invited player is told and may do, and passing a refusal to the GM."""

import json

import pytest

from spellbridge.data_folder import DataFolder
from spellbridge.server import referrals
from spellbridge.server.daemon import Options, running
from tests.bridge.requests import (
    AHEAD,
    adjust,
    card,
    cast,
    decide,
    focus_cast,
    mage,
    refusal,
    rest,
    show,
    sorcerer,
    spell,
    undo,
    wizard,
)
from tests.daemon import Daemon

SHOUT = cast(spell=spell("Shout", 1) | {"components": ["verbal"]}, situation={"silenced": True})


@pytest.fixture
async def alice(table, gm):
    alice = await table.invited(gm, "player", name="Alice", casters=["mira", "ilka"])
    yield alice
    await alice.close()


async def everything_told(table, alice):
    """All that she was sent, all that she can ask for, and all that a new connection is sent."""
    queries = [
        {"type": "state"},
        {"type": "history"},
        {"type": "catch_up", "after": 0},
        {"type": "history", "before": 3},
    ]
    again = await (await table.daemon.dial()).hello(alice.token, "player", after=0)
    answers = [await client.ask(query, id="q") for client in (alice, again) for query in queries]
    told = [[m for m in client.skipped if m["type"] != "heartbeat"] for client in (alice, again)]
    alice.skipped = []
    await again.close()
    return {"live": told[0], "backlog": told[1], "welcome": again.welcome, "answers": answers}


async def test_she_gets_her_own_casters_in_full_and_the_public_view_of_the_others(table, gm, alice):
    own = [await gm.do(sorcerer())]
    await gm.do(sorcerer(id="bram", name="Bram", hp=77))
    await gm.do(cast(caster="bram"))
    own += [await alice.do(cast(2, secret=True)), await gm.do(adjust(grant=1))]
    assert (own[1]["by"], own[1]["caster"]["hp"]) == ("Alice", 30)
    told = await everything_told(table, alice)
    state, history, catch_up, older = told["answers"][:4]
    assert state["casters"] == (await gm.ask(type="state", caster="mira"))["casters"]
    assert history["entries"][::-1] == catch_up["entries"] == own
    assert [message for message in told["backlog"] if message["type"] == "entry"] == own
    assert older["entries"] == own[:1]
    viewer = await table.viewer()
    assert viewer.snapshot in told["backlog"]
    assert any(message.get("alert", {}).get("spell") == "Spark" for message in told["live"])
    assert '"hp": 77' not in json.dumps(told)


async def test_what_a_hidden_caster_does_changes_nothing_that_she_can_learn(table, gm, alice):
    await gm.do(sorcerer())
    await alice.do(cast())
    before = await everything_told(table, alice)
    await gm.do(mage(id="lich", name="Lich", hidden=True))
    pending = await gm.do(focus_cast(caster="lich"), id="the lich's")
    await gm.do(undo(await gm.do(focus_cast(AHEAD, caster="lich"))))
    assert await everything_told(table, alice) == before | {"live": []}

    probes = (
        decide(pending),
        decide(pending, caster="mira"),
        {"type": "end_spell", "caster": "mira", "spell": pending["id"]},
    )
    for probe in probes:
        unknown = json.loads(json.dumps(probe).replace(pending["id"], "never used"))
        assert await refusal(alice, probe, id="p") == await refusal(alice, unknown, id="p")
    for repeated in (rest(), {"type": "state"}, {"type": "nonsense"}):
        assert "Lich" not in json.dumps(await refusal(alice, repeated, id=pending["id"]))
    cursors = [{"after": pending["seq"], "key": pending["key"]}, {"after": 99}]
    first, second = [await alice.ask(cursor, type="catch_up", id="c") for cursor in cursors]
    assert (first, first["restored"]) == (second, "journal")


async def test_passing_time_tells_her_only_of_her_own_spells(table, gm, alice):
    for request in (mage(), mage(id="lich", name="Lich", hidden=True), mage(id="spy", name="Zora")):
        await gm.do(request)
    await gm.do(show("spy", alias="A stranger"))
    for caster, name in (("ilka", "Stone Skin"), ("lich", "Doom"), ("spy", "Disguise")):
        await gm.do(focus_cast(AHEAD, name, {"hours": 1}, caster=caster, secret=caster == "ilka"))
    await alice.ask(type="state")
    alice.skipped = []
    await gm.do(type="clock", seconds=3600)
    entry = await alice.next("entry", kind="clock")
    assert [caster["id"] for caster in entry["casters"]] == ["ilka"]
    assert "Stone Skin" in card(entry)["html"]
    told = await everything_told(table, alice)
    assert [word for word in ("Lich", "Doom", "Zora", "Disguise") if word in json.dumps([entry, told])] == []


async def test_her_own_id_gets_its_entry_again_and_her_history_marks_what_was_undone(gm, alice):
    await gm.do(sorcerer())
    entry = await alice.do(cast(), id="once")
    assert await alice.ask(cast(), id="once") == await alice.ask(type="history", id="once") == entry
    await gm.do(undo(entry))
    assert (await alice.ask(type="history"))["undone"] == [entry["seq"]]


async def test_her_history_reaches_past_many_entries_of_others(gm, alice):
    first = await gm.do(sorcerer())
    await gm.do(sorcerer(id="bram"))
    for number in range(450):
        await gm.send(adjust("bram", grant=1, id=f"r{number}"))
    last = await gm.do(cast())
    assert (await alice.ask(type="history"))["entries"] == [last, first]
    assert (await alice.ask(type="history", limit=1))["entries"] == [last]
    page = await alice.ask(type="catch_up", after=first["seq"], key=first["key"])
    assert (page["entries"], page["seq"], page.get("restored")) == ([last], last["seq"], None)


async def test_she_enters_dice_only_if_the_gm_allows_it(table, gm, alice):
    await gm.do(mage())
    assert (await refusal(alice, focus_cast(AHEAD)))["message"] == "A player may not enter dice."
    await gm.ask(type="change_invite", invite=alice.invite, own_dice=True)
    assert await alice.closed() == 1001
    again = await (await table.daemon.dial()).hello(alice.token, "player")
    assert (again.welcome["own_dice"], again.welcome["casters"]) == (True, ["ilka", "mira"])
    assert "entered" in card(await again.do(focus_cast(AHEAD)))["html"]


async def test_she_prepares_only_before_her_first_cast_of_the_day(gm, alice):
    prepare = {"type": "prepare", "caster": "mira", "spellbook": "wizard", "prepared": [spell("Fly", 3) | {"count": 1}]}
    await gm.do(wizard())
    booked = await alice.do(prepare, id="first")
    await alice.do(cast(3, "Fly"))
    assert (await refusal(alice, prepare))["code"] == "forbidden"
    assert await alice.ask(prepare, id="first") == booked
    await gm.do(prepare)
    await alice.do(rest())
    await alice.do(prepare)


async def test_the_reason_for_a_secret_adjustment_stays_with_the_gm(table, gm, alice):
    await gm.do(sorcerer())
    secret = await gm.do(adjust(grant=-2, secret=True, reason="The ring is cursed"))
    await gm.do(adjust(grant=1, reason="A ley line"))
    repeated = await alice.ask(type="state", id=secret["id"])
    told = json.dumps([repeated, await everything_told(table, alice)])
    assert (repeated["caster"]["mana"], "cursed" in told, "ley line" in told) == (4, False, True)


async def test_a_fault_in_the_house_rules_does_not_show_her_the_gms_folders(table, gm, alice):
    await gm.do(sorcerer())
    table.rules_file.write_text("nonsense")
    assert table.rules_file.name in (await gm.ask(type="state"))["rules_fault"]
    told = [await alice.ask(type="state"), await refusal(alice, cast())]
    assert told[0]["rules_fault"] == told[1]["message"]
    assert table.rules_file.name not in json.dumps(told)


async def test_she_learns_that_the_rules_changed_but_not_all_that_they_say(gm, alice):
    await gm.do(sorcerer())
    await gm.ask(type="set_rules", rules={"pool_name": "Essence", "cost": "level + 41"})
    told = [await alice.next("entry", kind="set_rules"), await alice.ask(type="state")]
    assert told[1]["rules"]["pool_name"] == "Essence"
    assert "level + 41" not in json.dumps(told)


async def refer(alice, gm, request=SHOUT):
    refused = await refusal(alice, request)
    await alice.ask(type="ask_gm", refused=refused["id"])
    [referral] = (await gm.ask(type="presence"))["referrals"]
    return referral


async def test_the_gm_can_wave_one_refusal_through_once(table, gm, alice):
    await gm.do(sorcerer())
    bob = await table.invited(gm, "player", name="Bob", casters=["mira"])
    referral = await refer(alice, gm, SHOUT | {"type": "quote"})
    assert referral.items() >= {"player": "Alice", "caster": "Mira", "what": "Shout"}.items()
    assert referral["reason"] == (await refusal(alice, SHOUT))["message"]
    await gm.ask(type="answer_referral", referral=referral["referral"], allow=True)
    await alice.next("referral", state="allowed", what="Shout")
    assert (await gm.ask(type="state"))["seq"] == 1

    for client, request in ((bob, SHOUT), (alice, SHOUT | {"metamagic": 1}), (alice, SHOUT | {"waive": True})):
        await refusal(client, request)
    quote = await alice.ask(SHOUT, type="quote")
    assert (await alice.do(SHOUT, terms=quote["terms"]))["by"] == "Alice"
    assert (await refusal(alice, SHOUT))["waivable"]


async def test_the_gm_reads_every_obstacle_that_she_would_wave_through(gm, alice):
    await gm.do(sorcerer())
    referral = await refer(alice, gm, SHOUT | {"metamagic": 8})
    assert (
        referral["reason"] == "Shout has a verbal component, and Mira is silenced. Mira has no level 9 slots in blood."
    )


async def test_a_referral_lapses(tmp_path, monkeypatch):
    monkeypatch.setattr(referrals, "REFERRAL_SECONDS", 0)
    daemon = Daemon(tmp_path)
    async with running(DataFolder(tmp_path), Options(port=0, heartbeat_seconds=0.01)) as address:
        daemon.port = int(address.rpartition(":")[2])
        gm = await daemon.table().gm()
        await gm.do(sorcerer())
        alice = await daemon.table().invited(gm, "player", casters=["mira"])
        await alice.send({"type": "ask_gm", "id": "ask", "refused": (await refusal(alice, SHOUT))["id"]})
        await alice.next("referral", state="waiting")
        await alice.next("referral", state="none")
        assert (await gm.ask(type="presence"))["referrals"] == []


async def test_a_referral_can_be_declined_withdrawn_or_revoked(table, gm, alice):
    await gm.do(sorcerer())
    answer = {"type": "answer_referral", "referral": (await refer(alice, gm))["referral"]}
    await gm.ask(answer, allow=False)
    assert "answered or withdrawn" in (await refusal(gm, answer, allow=True))["message"]
    await (await (await table.daemon.dial()).hello(alice.token, "player")).next("referral", state="declined")
    await refusal(alice, SHOUT)
    assert "no longer known" in (await refusal(alice, type="ask_gm", refused="never sent"))["message"]
    for client, request in ((alice, {"type": "ask_gm"}), (gm, {"type": "revoke", "invite": alice.invite})):
        await refer(alice, gm)
        await client.ask(request)
        assert (await gm.ask(type="presence"))["referrals"] == []
