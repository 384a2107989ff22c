"""Every request type and field against every role. The expectations are written out here, apart from the table."""

import msgspec
import pytest
from msgspec import inspect

from spellbridge.protocol.requests import REQUESTS
from spellbridge.server import roles
from spellbridge.server.roles import Forbidden, Role, Sender
from spellrules import Action
from spellrules.system import Player, Request
from tests.bridge.requests import cast, mage, refusal, rest, sorcerer, spell, wizard

TYPES = {kind.__struct_config__.tag: kind for kind in REQUESTS if issubclass(kind, Request)}

PLAYING = {"quote", "cast", "prepare", "focus_quote", "focus_cast", "decide", "end_spell", "use_ability", "rest"}
PLAYING |= {"continue_spell", "regain", "recall", "castable", "state", "history", "catch_up"}
ALLOWED = {
    Role.GM: TYPES.keys() - {"ask_gm"},
    Role.INVITED_GM: TYPES.keys() - {"ask_gm", "approve", "roll20_script", "install_module"},
    Role.PLAYER: PLAYING | {"ask_gm"},
    Role.RELAYED_PLAYER: PLAYING,
    Role.PRODUCER: {"blank", "test_alert", "presence", "public_log"},
    Role.VIEWER: set(),
}
# A field that is added to a player's request fails the test below until it is allowed in the table, or named here.
THE_GMS_FIELDS = {"free", "waive", "settle", "late", "dice", "reason"}
FORBIDDEN_FIELDS = {
    Role.PLAYER: THE_GMS_FIELDS | {"player", "use", "made"},
    Role.RELAYED_PLAYER: THE_GMS_FIELDS,
    Role.PRODUCER: {"player"},
}
RELAYED = {"name": "Alice", "casters": ["mira"]}


def sender(role, granted=()):
    return Sender.relayed(Player("Alice", granted=granted)) if role is Role.RELAYED_PLAYER else Sender(role=role)


def sample(kind):
    """The plainest JSON value of a type."""
    match kind:
        case inspect.StructType():
            return {field.encode_name: sample(field.type) for field in kind.fields if field.required}
        case inspect.UnionType():
            return sample(kind.types[0])
        case inspect.BytesType():
            return ""
        case inspect.LiteralType():
            return kind.values[-1]
    return {inspect.StrType: "mira", inspect.IntType: 1, inspect.BoolType: True, inspect.DictType: {}}.get(
        type(kind), []
    )


def plainest(tag):
    return sample(inspect.type_info(TYPES[tag])) | {"type": tag}


def with_field(tag, name=None):
    """A request with only its required fields, and with `name` set to something that is no default."""
    required = {field.name: "x" for field in msgspec.structs.fields(TYPES[tag]) if field.required}
    request = TYPES[tag](**required)
    if name:
        msgspec.structs.force_setattr(request, name, "set")
    return request


def may(who, request):
    try:
        roles.check(who, request)
    except Forbidden:
        return False
    return True


def test_the_table_lists_exactly_the_protocols_requests():
    assert roles.PERMISSIONS.keys() == TYPES.keys()


@pytest.mark.parametrize("role", Role)
def test_each_role_may_send_only_its_own_requests(role):
    assert {tag for tag in TYPES if may(sender(role), with_field(tag))} == ALLOWED[role]


@pytest.mark.parametrize("role", Role)
def test_each_role_may_set_only_its_own_fields(role):
    fields = {(tag, name) for tag in ALLOWED[role] for name in TYPES[tag].__struct_fields__}
    forbidden = {(tag, name) for tag, name in fields if not may(sender(role), with_field(tag, name))}
    assert forbidden == {(tag, name) for tag, name in fields if name in FORBIDDEN_FIELDS.get(role, ())}


@pytest.mark.parametrize(
    ("grant", "fields"), [("settle", {"settle", "late"}), ("waive", {"waive"}), ("free", {"free"}), ("dice", {"dice"})]
)
def test_a_relay_grants_only_what_it_names(grant, fields):
    granted = sender(Role.RELAYED_PLAYER, (grant,))
    assert {name for name in THE_GMS_FIELDS - {"reason"} if may(granted, with_field("cast", name))} == fields


def test_a_request_that_is_not_listed_is_forbidden_but_gms_may_play_a_new_rule_system():
    class NewQuery(Request, frozen=True, tag="new_query"):
        pass

    class NewAction(Action, frozen=True, tag="new_action"):
        pass

    assert [role for role in Role if may(sender(role), NewQuery("q"))] == []
    assert [role for role in Role if may(sender(role), NewAction("a"))] == [Role.GM, Role.INVITED_GM]


@pytest.mark.parametrize("role", [role for role in Role if role is not Role.GM])
async def test_the_daemon_applies_the_table(table, gm, role):
    await gm.do(wizard())
    clients = {
        Role.INVITED_GM: lambda: table.invited(gm, "gm"),
        Role.PLAYER: lambda: table.invited(gm, "player", casters=["mira"]),
        Role.RELAYED_PLAYER: lambda: table.gm("tabletop"),
        Role.PRODUCER: lambda: table.invited(gm, "producer"),
        Role.VIEWER: table.viewer,
    }
    client, relayed = await clients[role](), {"player": RELAYED} if role is Role.RELAYED_PLAYER else {}
    for tag in sorted(TYPES.keys() - ALLOWED[role]):
        request = plainest(tag) | relayed | {"id": tag}
        assert (tag, (await refusal(client, request))["code"]) == (tag, "forbidden")
        if role in (Role.PLAYER, Role.PRODUCER, Role.VIEWER):
            assert (tag, (await refusal(client, request, mistyped=1))["code"]) == (tag, "forbidden")
    assert (await gm.ask(type="state"))["seq"] == 1


async def test_a_player_may_send_nothing_about_another_caster(table, gm):
    await gm.do(sorcerer())
    await gm.do(mage())
    alice = await table.invited(gm, "player", casters=["ilka"])
    for tag in sorted(PLAYING - {"history", "catch_up"}):
        answers = [await refusal(alice, plainest(tag), id="a", caster=caster) for caster in ("mira", "nobody")]
        answers.append(await refusal(gm, plainest(tag), id="a", caster="mira", player={"name": "Bo"}))
        assert (tag, answers[0]["code"]) == (tag, "forbidden")
        assert answers == [answers[0]] * 3


async def test_a_relayed_player_is_named_and_has_only_what_was_granted(gm):
    await gm.do(sorcerer())
    assert (await gm.do(cast(), player=RELAYED))["by"] == "Alice"
    assert "by" not in await gm.do(rest(), id="the gm's")
    assert (await refusal(gm, cast(free=True), player=RELAYED))["message"] == "A player may not set `free`."
    assert (await gm.do(cast(free=True), player=RELAYED | {"granted": ["free"]}))["caster"]["mana"] == 6
    assert (await gm.do(cast(waive=False), player=RELAYED))["caster"]["mana"] == 5
    assert (await refusal(gm, rest(), id="the gm's", player={"name": "Bo"}))["code"] == "forbidden"
    assert (await refusal(gm, type="nonsense", id="the gm's", player={"name": "Bo"}))["code"] == "bad_request"


async def test_a_player_gets_nothing_free_that_her_sheet_does_not_give(table, gm):
    abilities = [
        {"id": "pearl", "name": "Pearl", "per_day": 1, "gives": "recall"},
        {"id": "hex", "name": "Hex"},
    ]
    sheet = wizard(special_abilities=abilities)
    sheet["caster"]["spellbooks"][0]["spells"] = [spell("Light", 1) | {"at_will": True}]
    await gm.do(sheet)
    alice = await table.invited(gm, "player", casters=["mira"])
    recall = {"type": "recall", "caster": "mira", "spell": spell("Haste", 3)}
    for request in (
        *(cast(spell=spell("Fireball", 3) | {mark: True}) for mark in ("at_will", "feature")),
        cast(spell=spell("Light", 3) | {"at_will": True}),
        cast(3, "Haste", ability="hex"),
        {"type": "regain", "caster": "mira", "name": "Recovery", "levels": [1]},
        recall,
        recall | {"ability": "hex"},
    ):
        assert (await refusal(alice, request))["code"] == "forbidden", request
    assert (await alice.do(cast(spell=spell("Light", 1) | {"at_will": True})))["caster"]["mana"] == 5
    assert (await alice.do(cast(3, "Haste")))["caster"]["mana"] == 2
    assert (await alice.do(recall, ability="pearl"))["caster"]["mana"] == 5
