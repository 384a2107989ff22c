"""Each interface on a small input and on a large one. Nothing may grow faster than its job."""

import itertools
import json
import random
import shutil
import subprocess
import sys
import time
from statistics import median

import icepool

from spellbridge.bundled import FIXTURES
from spellrules.metatholm import odds as metatholm_odds
from tests.benchmarks import day, servers
from tests.benchmarks.daemon_speed import alternately
from tests.benchmarks.load import Line, frame, round_trips, with_id

FREE_CAST = {"type": "cast", "caster": "caster-0", "spell": {"id": "light", "name": "Light", "level": 0}, "free": True}
CAST = FREE_CAST | {"spell": {"id": "shield", "name": "Shield", "level": 1}}


def seconds(call, *arguments):
    began = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - began


def compared(small, large):
    return f"{small * 1e3:,.2f} and {large * 1e3:,.2f} ms ({large / small:.2f} x)"


def fill(server, table, entries, casters=6):
    """Play so many entries into a table, as one day repeated with a rest between."""
    puts, requests = day.play(0, 500, casters)
    rests = [{"type": "rest", "caster": put["caster"]["id"]} for put in puts]
    script = itertools.islice(itertools.chain(puts, itertools.cycle(requests + rests)), entries)
    line = server.join(table)
    while batch := [with_id(request) for request in itertools.islice(script, 200)]:
        line.socket.sendall(b"".join(batch))
        for _ in batch:
            assert line.read().startswith(b'{"type":"entry"')
    return line


def long_history():
    with servers.scratch() as short, servers.scratch() as long:
        tables = {data: servers.add_tables(data, 1)[0] for data in (short, long)}
        for data, entries in ((short, 1000), (long, 1_000_000)):
            with servers.daemon(data) as server:
                fill(server, tables[data], entries)

        def first_answer(data):
            with servers.daemon(data) as server:
                return server.start_up + seconds(server.join, tables[data])

        yield "1,000 and 1,000,000 entries: start-up and welcome", compared(*alternately(first_answer, [short, long]))
        with servers.daemon(short) as one, servers.daemon(long) as other:
            lines = [one.join(tables[short]), other.join(tables[long])]
            undone = {line: itertools.count(10) for line in lines}
            for name, request in {
                "a cast": lambda line: FREE_CAST,
                "an undo of an early entry": lambda line: {"type": "undo", "entry": next(undone[line])},
                "a page of history": lambda line: {"type": "history", "before": 900},
                "a quote": lambda line: FREE_CAST | {"type": "quote"},
            }.items():

                def measure(line, request=request):
                    return median(round_trips(line, [with_id(request(line)) for _ in range(50)]))

                yield f"  {name}", compared(*alternately(measure, lines))


def sizes():
    with servers.scratch() as data, servers.daemon(data) as server:
        tables = servers.add_tables(data, 4)

        def timed(line, request):
            return median(round_trips(line, [with_id(request) for _ in range(30)]))

        line, figures = server.join(tables[0]), []
        for spells in (100, 1000):
            sheet, known = day.make_sheet(random.Random(1), "caster-0", spells)
            sheet["spellbooks"][0] |= {"casting": "prepared", "prepared": known, "spells": known}
            quote = {"type": "quote", "caster": "caster-0", "spell": {"id": "new", "name": "New", "level": 1}}
            requests = ({"type": "put_caster", "caster": sheet}, quote, {"type": "rest", "caster": "caster-0"})
            figures.append([timed(line, request) for request in requests])
        for name, pair in zip(("put", "quote of a discard", "rest"), zip(*figures, strict=True), strict=True):
            yield f"Sheet of 100 and 1,000 spells: {name}", compared(*pair)

        lines = [fill(server, tables[1], 1000), fill(server, tables[2], 10_000, casters=60)]
        yield "State of 6 and 60 casters", compared(*(timed(line, {"type": "state"}) for line in lines))

        def catch_up(table, entries):
            line = Line(server.port)
            line.ask(
                frame({"type": "hello", "protocol": 1, "token": table["gm_token"], "client": "console", "after": 0})
            )
            for _ in range(entries):
                line.read()

        missed = (seconds(catch_up, tables[1], 1000), seconds(catch_up, tables[2], 10_000))
        yield "Catching up on 1,000 and 10,000 entries", compared(*missed)


def commands():
    """Usual: 6 casters and 1,000 entries. Each is run three times, and the best counts."""
    with servers.scratch() as small, servers.scratch() as large:
        figures = {}
        for work, scale in ((small, 1), (large, 10)):
            data, party, evening = work / "data", work / "party.toml", work / "evening.jsonl"
            with servers.daemon(data) as server:
                fill(server, servers.add_tables(data, 1)[0], 1000 * scale, 6 * scale)
            party.write_text("".join(_party(n) for n in range(scale)), encoding="utf-8")
            blocks, block = work / "blocks.txt", (FIXTURES / "stat-block.txt").read_text(encoding="utf-8")
            blocks.write_text("\n\n".join(f"No. {n} {block}" for n in range(scale)), encoding="utf-8")
            puts, requests = day.play(0, 1000 * scale, 6 * scale)
            evening.write_text("\n".join(map(json.dumps, puts + requests)), encoding="utf-8")
            at = ("--data", data, "--table", "table-0")
            out = work / "out"
            for name, arguments in {
                "--help": ["--help"],
                "replay": ["replay", evening],
                "recap --format csv": ["recap", "--format", "csv", "--spoilers", *at],
                "backup": ["backup", out / "copy", "--data", data],
                "table export": ["table", "export", out / "copy", *at],
                "party": ["party", party, "--overwrite", *at],
                "sheet": ["sheet", party],
                "sheet, of stat blocks": ["sheet", blocks],
                "odds": ["odds", party, "Mira 0", "Fireball"],
                "module": ["module", "--zip", out / "copy"],
            }.items():
                runs = []
                for _ in range(3):
                    out.mkdir()
                    runs.append(seconds(servers.spellbridge, *arguments))
                    shutil.rmtree(out)
                figures.setdefault(name, []).append(min(runs))
        for name, pair in figures.items():
            yield f"spellbridge {name}, usual and 10 x", compared(*pair)
        yield "  of which Python's own start", f"{seconds(subprocess.run, [sys.executable, '-c', '']) * 1e3:.0f} ms"


def _party(copy):
    """The sample party, with other names and ids."""
    lines, heading = [], ""
    for line in (FIXTURES / "party.toml").read_text(encoding="utf-8").splitlines():
        heading = line if line.startswith("[") else heading
        if heading.startswith("[[caster]]") and line.startswith(("name", "id")):
            start, value, _ = line.split('"', 2)
            line = f'{start}"{value.split()[0]} {copy}"'
        lines.append(line + "\n")
    return "".join(lines)


def odds():
    def ours():
        metatholm_odds.totals.cache_clear()
        metatholm_odds.at_least.cache_clear()
        metatholm_odds.chances_of_cost(10, 10)

    def theirs():
        die = icepool.d10.explode(depth=11)
        return 10 @ die - 10 @ die

    mine, other = alternately(seconds, [ours, theirs])
    yield (
        "Metatholm, 10 dice against 10, uncached",
        f"{other / mine:,.0f} x icepool ({mine * 1e3:.2f} against {other * 1e3:.0f} ms)",
    )
