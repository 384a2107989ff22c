"""How long one table's largest requests hold up another table, which keeps asking for a quote meanwhile."""

import json
import multiprocessing
import secrets
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from spellbridge.protocol.play import MAX_CASTERS
from spellbridge.protocol.requests import REQUESTS
from tests.benchmarks import growth, servers
from tests.benchmarks.load import Line, frame, with_id

ENTRIES = 500_000
LARGE_SHEETS = 100
SPELLS = 10_000
SPELL = {"id": "s9", "name": "Spell 9", "level": 1, "repeatable": True}
FOCUS = {"name": "Ward", "focus": "body", "level": 0, "duration": {"hours": 1}}


def large_sheet(id):
    """As many prepared and known spells as a book may have."""
    spells = [{"id": f"s{n}", "name": f"Spell {n}", "level": 1 + n % 9} for n in range(SPELLS)]
    book = {"id": "book", "casting": "prepared", "slots": dict.fromkeys("123456789", 1000)}
    sheet = {"id": id, "name": id, "hp": 99, "saves": {"fortitude": 0, "will": 0}}
    sheet["special_abilities"] = [{"id": "gift", "name": "Gift"}]
    return sheet | {"spellbooks": [book | {"prepared": spells, "spells": spells}]}


def mage(id):
    return {"id": id, "name": id, "metatholm": {"magic_force": 1000, "life_force": 1000, "foci": {"body": 50}}}


def probe(port, token, longest):
    line = Line(port)
    line.ask(frame({"type": "hello", "protocol": 1, "token": token, "client": "tabletop"}))
    line.ask(with_id({"type": "put_caster", "caster": mage("neighbour")}))
    quote = with_id({"type": "focus_quote", "caster": "neighbour", "spell": FOCUS | {"level": 49}, "up_to": 1})
    while True:
        began = time.perf_counter()
        line.ask(quote)
        longest.value = max(longest.value, time.perf_counter() - began)
        time.sleep(0.001)


class Gm:
    def __init__(self, port, table):
        self.socket = connect(f"ws://127.0.0.1:{port}/ws", proxy=None, max_size=None, compression=None)
        self.socket.send(json.dumps({"type": "hello", "protocol": 1, "token": table["gm_token"], "client": "console"}))
        self.socket.recv()

    def ask(self, type, **fields):
        """The start of the answer, as reading all of a huge one would take a core from the daemon."""
        id = fields.setdefault("id", secrets.token_hex(8))
        self.socket.send(json.dumps({"type": type} | fields))
        while f'"id":"{id}"'.encode() not in (answer := self.socket.recv(decode=False))[:200] + answer[-200:]:
            pass
        assert not answer.startswith(b'{"type":"error"'), answer
        return answer[:200]


def on_large_sheets(gm):
    big = {"caster": "big-0"}
    yield "put_caster", lambda: [gm.ask("put_caster", caster=large_sheet(f"big-{n}")) for n in range(LARGE_SHEETS)]
    yield "state", lambda: gm.ask("state")
    yield "castable", lambda: gm.ask("castable", **big)
    yield "quote", lambda: gm.ask("quote", **big, spell=SPELL | {"id": "other"})
    yield "cast", lambda: gm.ask("cast", **big, spell=SPELL, id="first", secret=True)
    yield "continue_spell", lambda: gm.ask("continue_spell", **big, cast="first")
    yield "amend", lambda: gm.ask("amend", entry=LARGE_SHEETS + 1, outcome="lost")
    yield "regain", lambda: gm.ask("regain", **big, name="Recovery", levels=[1])
    yield "adjust", lambda: gm.ask("adjust", **big, set=0)
    yield "recall", lambda: gm.ask("recall", **big, spell=SPELL)
    yield "use_ability", lambda: gm.ask("use_ability", **big, ability="gift")
    yield "rest", lambda: gm.ask("rest", **big, id="night")
    yield "undo", lambda: gm.ask("undo", request="night")
    prepared = [row | {"count": 1} for row in large_sheet("")["spellbooks"][0]["prepared"][:8999]]
    yield "prepare", lambda: gm.ask("prepare", **big, spellbook="book", prepared=prepared)
    yield "show_caster", lambda: [gm.ask("show_caster", **big, shown=True, alias=alias) for alias in ("Mask", None)]
    yield "preview_rules", lambda: gm.ask("preview_rules", rules={"preset": "linear-points"})
    yield "set_rules", lambda: gm.ask("set_rules", rules={"keep_prepared": True})
    yield "checkup", lambda: gm.ask("checkup")
    yield "remove_caster", lambda: gm.ask("remove_caster", **big)


def on_many_casters(gm):
    def join():
        for n in range(MAX_CASTERS):
            gm.ask("put_caster", caster=mage(f"m{n}"))
            gm.ask("focus_cast", caster=f"m{n}", spell=FOCUS, strength=1, id=f"ward-{n}")

    hard = {"caster": "m0", "spell": FOCUS | {"level": 49}, "strength": 50}
    yield "focus_cast", join
    yield "focus_quote", lambda: gm.ask("focus_quote", caster="m0", spell=FOCUS, up_to=50)
    yield "decide", lambda: [gm.ask("focus_cast", **hard, id="hard"), gm.ask("decide", cast="hard", pay=True)]
    yield "end_spell", lambda: gm.ask("end_spell", spell="ward-1")
    yield "state", lambda: gm.ask("state")
    yield "checkup", lambda: gm.ask("checkup")
    yield "blank", lambda: [gm.ask("blank", on=on) for on in (True, False)]
    yield "clock", lambda: [gm.ask("clock", seconds=seconds) for seconds in (60, 7200, -7200)]
    yield "preview_rules", lambda: gm.ask("preview_rules", rules={"preset": "linear-points"})
    yield "set_rules", lambda: gm.ask("set_rules", rules={"keep_prepared": True})
    yield "history", lambda: gm.ask("history", limit=200)


def on_a_long_history(gm, data):
    def undo_rests():
        for n in range(1000):
            gm.ask("rest", caster="caster-0", id=f"rest-{n}")
        for n in range(1000):
            gm.ask("undo", request=f"rest-{n}")

    for format in ("markdown", "csv", "jsonl"):
        yield f"recap as {format}", lambda format=format: gm.ask("recap", format=format, spoilers=True)
    yield "catch_up", lambda: gm.ask("catch_up", after=0)
    yield "undo of 1,000 rests, the last one last", undo_rests
    export = data / "long.sqlite3"
    yield "table export", lambda: servers.spellbridge("table", "export", export, "--table", "table-3", "--data", data)
    yield "table import", lambda: servers.spellbridge("table", "import", export, "--name", "Copy", "--data", data)
    yield "backup", lambda: servers.spellbridge("backup", data / "all.sqlite3", "--data", data)


@contextmanager
def neighbour(server, table):
    longest = multiprocessing.Value("d", 0, lock=False)
    process = multiprocessing.Process(target=probe, args=(server.port, table["gm_token"], longest))
    process.start()
    try:
        time.sleep(0.5)
        yield longest
    finally:
        process.terminate()


def other_tables():
    timed = set()
    with servers.scratch() as data:
        quiet, large, many, long = servers.add_tables(data, 4)
        with servers.daemon(data) as server, neighbour(server, quiet) as longest:
            growth.fill(server, long, ENTRIES).socket.close()
            for title, requests in (
                (f"{LARGE_SHEETS} sheets of {SPELLS:,} spells", lambda: on_large_sheets(Gm(server.port, large))),
                (f"{MAX_CASTERS:,} casters", lambda: on_many_casters(Gm(server.port, many))),
                (f"{ENTRIES:,} entries", lambda: on_a_long_history(Gm(server.port, long), data)),
            ):
                yield title, "longest wait of another table (the request's own time)"
                for name, request in requests():
                    longest.value = 0
                    seconds = growth.seconds(request)
                    time.sleep(0.05)
                    timed.add(name.split()[0])
                    yield f"  {name}", f"{longest.value * 1e3:.0f} ms ({seconds:.2f} s)"
    rest = sorted({str(kind.__struct_config__.tag) for kind in REQUESTS} - timed)
    yield "Not timed, as they do not grow with a table", ", ".join(rest)
