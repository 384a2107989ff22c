"""House rules, phones, getting a party in and the stream, through the socket, at the usual size and ten times it."""

import base64
import io
import json
import random
from statistics import median

from PIL import Image

from spellbridge.bundled import FIXTURES
from tests.benchmarks import day, growth, servers
from tests.benchmarks.load import Line, frame, round_trips, with_id

RUNS = 9


def requests_at(scale, sheet, known):
    """Each feature's name, and the requests that are timed together."""
    mira = {"caster": sheet["id"]}
    book = sheet["spellbooks"][0]
    block = (FIXTURES / "stat-block.txt").read_text(encoding="utf-8") + "\n\n"
    listed = "\n".join(f"{1 + n % 3}: New spell {n}" for n in range(20 * scale))
    wizard = {"class_table": "pathfinder-wizard", "name": "Mira", "level": 9, "abilities": {"int": 18}}
    picture = io.BytesIO()
    Image.effect_noise((round(256 * scale**0.5),) * 2, 30).save(picture, "PNG")
    prepared = [spell | {"count": 1} for spell in known]
    cast = {"type": "cast", **mira, "spell": known[0], "waive": True}
    return {
        "castable": [{"type": "castable", **mira}],
        "prepare": [{"type": "prepare", **mira, "spellbook": book["id"], "prepared": prepared}],
        "a cast and its undo": [cast, {"type": "undo"}],
        "preview_rules": [{"type": "preview_rules", "rules": {"preset": "linear-points"}}],
        "set_rules, there and back": [{"type": "set_rules", "rules": rules} for rules in ({"cost": "2 * level"}, {})],
        "a round on and back": [{"type": "clock", "seconds": seconds} for seconds in (6, -6)],
        "blank, on and off": [{"type": "blank", "on": on} for on in (True, False)],
        "read_stat_blocks": [{"type": "read_stat_blocks", "text": block * scale}],
        "class_sheet": [{"type": "class_sheet", **wizard, "spells": listed}],
        "set_look": [{"type": "set_look", **mira, "picture": base64.b64encode(picture.getvalue()).decode()}],
        "public_log": [{"type": "public_log"}],
        "recap": [{"type": "recap"}],
    }


def timed(line, requests):
    def once():
        total, answer = 0, {}
        for request in requests:
            wire = with_id(request | {"entry": answer["seq"]} if request["type"] == "undo" else request)
            seconds, answer = answer_to(line, wire)
            total += seconds
        return total

    return median(once() for _ in range(RUNS))


def answer_to(line, wire):
    """A request that books an entry of its own, as `set_rules` does, is answered after that entry."""
    id, answers = json.loads(wire[wire.index(b'{"type"') :])["id"].encode(), []

    def ask():
        line.socket.sendall(wire)
        while id not in (answer := line.read()):
            pass
        answers.append(answer)

    seconds = growth.seconds(ask)
    answer = json.loads(answers[0])
    assert answer["type"] not in ("error", "question"), answer
    return seconds, answer


def through_the_socket():
    """Usual: 6 casters, 1,000 entries, 24 spells, one stat block and a picture of 256 by 256."""
    figures = {}
    with servers.scratch() as data, servers.daemon(data) as server:
        for table, scale in zip(servers.add_tables(data, 2), (1, 10), strict=True):
            line = growth.fill(server, table, 1000 * scale, 6 * scale)
            sheet, known = day.make_sheet(random.Random(3), "mira", 24 * scale)
            slots = dict.fromkeys("0123456", 24 * scale)
            sheet["spellbooks"][0] |= {"casting": "prepared", "slots": slots, "prepared": known, "spells": known}
            round_trips(line, [with_id({"type": "put_caster", "caster": sheet})])
            for name, requests in requests_at(scale, sheet, known).items():
                figures.setdefault(name, []).append(timed(line, requests))

            _, invited = answer_to(
                line, with_id({"type": "invite", "role": "player", "name": "A", "casters": ["mira"]})
            )
            phone = Line(server.port)
            phone.ask(frame({"type": "hello", "protocol": 1, "token": invited["token"], "client": "player"}))
            for name, request in {
                "a player's state": {"type": "state"},
                "a player's history": {"type": "history"},
                "a player's quote": {"type": "quote", "caster": "mira", "spell": known[0]},
            }.items():
                figures.setdefault(name, []).append(timed(phone, [request]))
    for name, pair in figures.items():
        yield f"{name}, usual and 10 x", growth.compared(*pair)
