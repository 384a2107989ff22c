"""The stated limits, and that any message gets an answer or a declared error."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbridge.files import party_file
from spellbridge.protocol import codec
from spellbridge.protocol.constants import MAX_MESSAGE_BYTES
from spellbridge.protocol.messages import Error
from spellbridge.protocol.requests import REQUESTS
from tests.bridge.requests import (
    adjust,
    cast,
    focus_cast,
    journal,
    mage,
    refusal,
    rest,
    show,
    sorcerer,
    spell,
    wizard,
)

PARTY = json.loads(codec.encode(party_file.read(Path(__file__).parents[2] / "fixtures/party.toml")))
SITUATION = {"defensive": True, "damage": 5, "grappler_cmb": 3, "motion": "violent", "spell_resistance": 12}
# `tokens` and `install_module` are left out, since they reach beyond the table.
SAMPLES = [
    *({"type": "put_caster", "caster": sheet} for sheet in PARTY),
    *(wizard(), sorcerer(temp_hp=3), mage(), rest(), rest("ilka"), show(alias="Someone"), show("widow")),
    cast(3, "Haste", metamagic=0, discard="haste", save="will", dice=[3, 1], origin={"user": "a"}),
    cast(2, situation=SITUATION, waive=True, secret=True, settle=False, free=False, only_plain=False),
    *(cast(1, caster=sheet["id"], type=kind) for sheet in PARTY for kind in ("cast", "quote", "recall")),
    *(
        {"type": "use_ability", "caster": sheet["id"], "ability": ability["id"], "situation": SITUATION}
        for sheet in PARTY
        for ability in sheet.get("special_abilities", ())
    ),
    *[focus_cast(lasts={"rounds": 2, "hours": 0}, speed="slow", trigger="Dawn", secret=False)] * 4,
    {"type": "focus_quote", "caster": "ilka", "spell": focus_cast()["spell"], "up_to": 2},
    *[{"type": "decide", "cast": "RECENT_ID", "pay": True, "use_life_force": True}] * 4,
    *[{"type": "end_spell", "spell": "RECENT_ID", "reason": "trigger", "on_turn": False}] * 3,
    *[{"type": "undo", "entry": "RECENT_SEQ"}] * 8,
    *({"type": "amend", "entry": "RECENT_SEQ", "outcome": to} for to in ("cast", "fizzled", "lost", "abandoned")),
    {"type": "amend", "entry": "RECENT_SEQ", "outcome": "strained", "damage": 4, "dice": [2]},
    *(adjust(grant=-4, reason="Drain"), adjust(set=2, resource="hp"), adjust("ilka", grant=1, resource="life_force")),
    *({"type": "remove_caster", "caster": "mira"}, {"type": "blank", "on": True}),
    *({"type": "clock", "round": 2, "time": 60}, {"type": "clock", "round": 0, "seconds": 6}),
    *({"type": "state", "caster": "mira"}, {"type": "checkup", "tabletop": True}, {"type": "presence"}),
    *({"type": "history", "before": 5, "limit": 5}, {"type": "catch_up", "after": "RECENT_SEQ", "key": "k"}),
    *({"type": "recap", "format": to, "spoilers": True, "before": 9} for to in ("markdown", "csv")),
    {"type": "recap", "format": "jsonl", "stream_start": 0},
    {"type": "set_rules", "rules": {"keep_prepared": True, "hit_points": "rolled", "foci": ["Body", "Life", "Shadow"]}},
    *({"type": "set_rules", "rules": {}}, {"type": "approve", "code": "1", "allow": True}, {"type": "test_alert"}),
]
NUMBERS = [0, 1, -1, 9, 10, 50, 200, 1000, -1000, 10**6, -(10**6), 2**40, 2**53, -(2**53), 2**63, 10**40]
WORDS = ["", " ", "mira", "ilka", "widow", "body", "x" * 200, "\0", "İß\u202e🔥", "RECENT_ID"]
ANYTHING = [None, True, False, 0.5, [], {}, [[]], {"": None}, "1", 1]


def mutated(value, dice):
    """One part changed, most often to another value of its type, so that it gets past the decoder."""
    if isinstance(value, dict) and (keys := [key for key in value if key != "type"]) and dice.random() < 0.95:
        key = dice.choice(keys)
        without = {other: part for other, part in value.items() if other != key}
        return without if dice.random() < 0.2 else without | {key: mutated(value[key], dice)}
    if isinstance(value, list) and value and dice.random() < 0.9:
        return [*value[dice.randrange(2) :], mutated(value[0], dice)]
    if isinstance(value, bool):
        return not value
    return dice.choice({int: NUMBERS, str: WORDS}.get(type(value), ANYTHING) if dice.random() < 0.9 else ANYTHING)


@pytest.mark.parametrize("seed", range(2))
async def test_a_running_table_answers_anything_and_is_the_same_after_a_restart(daemon, seed):
    table, dice = daemon.table(), random.Random(seed)
    gm = await table.gm()
    entries = [await gm.do(type="put_caster", caster=sheet) for sheet in PARTY]
    for number in range(2500):
        request = dice.choice(SAMPLES)
        for _ in range(dice.choice([0, 0, 1, 1, 2])):
            request = mutated(request, dice) if isinstance(request, dict) else request
        if not isinstance(request, dict) or "type" not in request:
            continue
        recent = dice.choice(entries[-12:])
        text = json.dumps(request).replace('"RECENT_SEQ"', str(recent["seq"])).replace("RECENT_ID", recent["id"])
        answer = await gm.ask(json.loads(text), id=f"r{number}")
        assert answer.get("code") != "internal", (text, (daemon.data / "spellbridge.log").read_text())
        entries += [answer] * (answer["type"] == "entry")
    assert len({entry["kind"] for entry in entries}) >= 13
    before = await gm.ask(type="state", id="state"), (await table.viewer()).snapshot
    await daemon.restart()
    assert (await (await table.gm()).ask(type="state", id="state"), (await table.viewer()).snapshot) == before
    assert [entry for entry in await journal(table) if entry["kind"] != "set_rules"] == entries


FIELDS = st.sampled_from(sorted({field for request in REQUESTS for field in request.__struct_fields__}))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(FIELDS, inner, max_size=3),
    max_leaves=6,
)


@st.composite
def frames(draw):
    request = draw(st.sampled_from(SAMPLES)) | {"id": "r"} | draw(st.dictionaries(FIELDS, JSON, max_size=1))
    frame = json.dumps(request).encode()
    cut = draw(st.integers(0, len(frame)))
    return frame[:cut] + draw(st.binary(max_size=3)) + frame[cut + draw(st.sampled_from([0, 0, 1, len(frame)])) :]


@settings(max_examples=500, derandomize=True, database=None, deadline=None)
@given(frames() | st.binary())
def test_the_decoder_gives_a_request_or_a_short_error_that_can_be_sent(frame):
    decoded = codec.decode(frame)
    assert isinstance(decoded, (*REQUESTS, Error))
    if isinstance(decoded, Error):
        assert len(json.loads(codec.encode(decoded))["message"]) < 500


async def test_a_level_20_multiclass_caster_with_1000_spells_is_well_inside_the_limits(gm):
    names = [spell(f"Mordant Transfiguration of the Ninth House {number}", number % 10) for number in range(1000)]
    books = [
        {
            "id": name,
            "casting": "prepared",
            "slots": dict.fromkeys(map(str, range(10)), 8),
            "prepared": names,
            "spells": [known | {"components": ["verbal", "somatic", "material"]} for known in names],
        }
        for name in ("Wizard", "Cleric")
    ]
    classes = [{"name": book["id"], "level": 10, "hit_die": 8, "attack": "half"} for book in books]
    request = wizard(spellbooks=books, classes=classes)
    assert len(json.dumps(request)) < MAX_MESSAGE_BYTES / 3
    await gm.do(request)
    assert (await gm.do(cast(spell=names[-1], spellbook="Cleric")))["caster"]["mana"] == 720 - 9
    assert len((await gm.ask(cast(9, spellbook="Wizard")))["options"]) == 100


def with_book(**fields):
    return wizard(spellbooks=[wizard()["caster"]["spellbooks"][0] | fields])


def with_books(count):
    return wizard(spellbooks=[{"id": str(number), "casting": "spontaneous", "slots": {}} for number in range(count)])


@pytest.mark.parametrize(
    ("build", "limit", "field"),
    [
        (lambda n: wizard(name="n" * n), 200, "name"),
        (lambda n: wizard(id="i" * n), 200, "id"),
        (lambda n: adjust(grant=1, reason="r" * n), 1000, "reason"),
        (lambda n: cast(dice=[1] * n), 1000, "dice"),
        (lambda n: wizard(hp=n), 1_000_000, "hp"),
        (lambda n: with_book(slots={"1": n}), 1000, "slots"),
        (lambda n: with_book(prepared=[spell(str(number), 1) for number in range(n)]), 10_000, "prepared"),
        (with_books, 200, "spellbooks"),
        (lambda n: focus_cast(dice=[], strength=n), 50, "strength"),
    ],
)
async def test_a_limit_is_allowed_and_one_more_is_refused_by_name(gm, build, limit, field):
    for request in (wizard(), mage()):
        await gm.do(request)
    assert field in (await refusal(gm, build(limit + 1)))["message"]
    await gm.do(build(limit))


async def test_exploding_dice_and_pending_casts_have_an_end(gm):
    await gm.do(mage())
    assert (await refusal(gm, focus_cast([10] * 1000)))["code"] == "limit"
    for _ in range(200):
        await gm.do(focus_cast())
    assert (await refusal(gm, focus_cast()))["code"] == "limit"


async def test_a_full_table_refuses_newcomers_and_is_still_served(table, gm):
    for number in range(5000):
        await gm.send(mage(id=str(number)) | {"id": str(number)})
    assert (await refusal(gm, mage()))["code"] == "limit"
    await gm.do(mage(id="0", magic_force=4))
    assert len((await table.viewer()).snapshot["casters"]) == 5000


@pytest.mark.parametrize("name", [rb"Mira \ud83d", rb"\udd25 Mira", b"Mira \xf0\x9f"])
async def test_half_an_emoji_gets_an_error_with_its_id(gm, name):
    await gm.socket.send(json.dumps(wizard() | {"id": "🔥"}).encode().replace(b"Mira", name))
    error = await gm.next("error")
    assert (error["id"], error["code"]) == ("🔥", "bad_request")
    assert '"name": "' in error["message"]
    assert "middle of an emoji" in error["message"]


async def test_deep_nesting_is_refused_and_the_connection_lives(gm):
    await gm.socket.send('{"x":' + "[" * 100_000 + "]" * 100_000 + ',"type":"rest","id":"deep"}')
    assert "nested too deeply" in (await gm.next("error"))["message"]
    await gm.do(wizard())


async def test_a_message_over_the_size_limit_closes_only_its_connection(table, gm):
    await gm.socket.send(json.dumps(wizard() | {"id": "padded"}).ljust(MAX_MESSAGE_BYTES))
    assert (await gm.next(id="padded"))["type"] == "entry"
    other = await table.gm()
    await other.socket.send(" " * (MAX_MESSAGE_BYTES + 1))
    assert await other.closed() in (1009, 1006)
    await gm.do(rest())
