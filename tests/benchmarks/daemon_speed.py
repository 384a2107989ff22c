"""The daemon against the floor. Rounds alternate between the servers, and each figure is the median of its rounds."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

from tests.benchmarks import day, servers
from tests.benchmarks.load import Line, flood, round_trips, with_id

ROUNDS = 7


class Players:
    """One connection to each table, each with its own day to play."""

    def __init__(self, server, tables, days):
        self.lines = [server.join(table) for table in tables]
        for line, (puts, _) in zip(self.lines, days, strict=True):
            round_trips(line, map(with_id, puts))
        self._days = [iter(requests) for _, requests in days]

    def script(self, count):
        return [[with_id(next(requests)) for _ in range(count)] for requests in self._days]

    def rate(self, count):
        return flood(self.lines, self.script(count))

    def round_trip(self, count):
        return median(round_trips(self.lines[0], self.script(count)[0]))


def alternately(measure, contenders):
    rounds = [[measure(contender) for contender in contenders] for _ in range(ROUNDS)]
    return [median(figures) for figures in zip(*rounds, strict=True)]


def requests():
    days, solo = [day.play(seed, 200 * ROUNDS) for seed in range(50)], [day.play(50, 1000 * ROUNDS)]
    with servers.scratch() as data, servers.scratch() as spare, ExitStack() as stack:
        tables = servers.add_tables(data, 101)
        starts = [servers.daemon(data), servers.floor(data)]
        if sys.platform != "win32":
            starts.append(servers.floor(spare, "uvloop"))
        running = [stack.enter_context(start) for start in starts]
        for name, its_tables, its_days in (
            ("plain days", tables[:50], [day.plain(200 * ROUNDS)] * 50),
            ("days of overdrawing", tables[50:100], days),
        ):
            ours, floor, *quick = alternately(
                lambda p: p.rate(200), [Players(s, its_tables, its_days) for s in running]
            )
            yield (
                f"Requests a second, 50 tables, {name}",
                f"{ours / floor:.2f} x floor ({ours:,.0f} against {floor:,.0f})",
            )
            for rate in quick:
                yield "  against the floor on uvloop", f"{ours / rate:.2f} x ({rate:,.0f})"
        ours, floor = alternately(lambda p: p.round_trip(1000), [Players(s, tables[100:], solo) for s in running[:2]])
        yield (
            "Median round trip, one client",
            f"{ours / floor:.2f} x floor ({ours * 1e6:.0f} against {floor * 1e6:.0f} µs)",
        )


def slow_disk():
    days = [day.play(seed, 50 * ROUNDS + 200) for seed in range(50)]
    with (
        servers.scratch() as data,
        servers.daemon(data, slow_disk=True) as daemon,
        servers.floor(data, "thread", slow_disk=True) as floor,
    ):
        tables = servers.add_tables(data, 52)
        contenders = [Players(server, tables[:50], days) for server in (daemon, floor)]
        ours, theirs = alternately(lambda players: players.rate(50), contenders)
        yield (
            "Requests a second, 50 tables, 5 ms flush",
            f"{ours / theirs:.2f} x floor ({ours:,.0f} against {theirs:,.0f})",
        )

        busy, idle = Players(daemon, tables[50:51], days[:1]), daemon.join(tables[51])
        with ThreadPoolExecutor() as pool:
            commits = pool.submit(busy.round_trip, 200)
            waits = []
            while not commits.done():
                waits += round_trips(idle, [with_id({"type": "presence"})])
                time.sleep(0.0013)
        figure = f"{median(waits) * 1e3:.2f} ms (each commit takes {commits.result() * 1e3:.1f} ms)"
        yield "Another table's answer, while one keeps committing", figure


def viewers():
    puts, casts = day.play(0, 400)
    casts = iter(casts)
    with (
        servers.scratch() as data,
        servers.daemon(data) as daemon,
        servers.floor(data, module="plain_broadcast") as plain,
    ):
        (table,) = servers.add_tables(data, 1)
        gm = daemon.join(table)
        round_trips(gm, map(with_id, puts))
        audiences = []
        for server, sender in ((daemon, gm), (plain, Line(plain.port))):
            audience = [Line(server.port, f"/feed?token={table['viewer_token']}") for _ in range(1000)]
            for line in audience:
                line.read()
            audiences.append((sender, audience))

        def reach_everyone(contender):
            sender, audience = contender
            times = []
            for _ in range(20):
                request = with_id(next(casts) if sender is gm else {"type": "cast"})
                began = time.perf_counter()
                sender.socket.sendall(request)
                for line in audience:
                    line.read()
                times.append(time.perf_counter() - began)
                if sender is gm:
                    gm.read()
            return median(times)

        ours, theirs = alternately(reach_everyone, audiences)
        yield (
            "One event to 1,000 viewers",
            f"{ours / theirs:.2f} x broadcast() ({ours * 1e3:.1f} against {theirs * 1e3:.1f} ms)",
        )


def footprint():
    with servers.scratch() as data:
        tables = servers.add_tables(data, 1000)

        def start_up(start):
            with start(data) as server:
                return server.start_up

        ours, floor = alternately(start_up, [servers.daemon, servers.floor])
        yield "Start-up to /health", f"{ours / floor:.2f} x floor ({ours * 1e3:.0f} against {floor * 1e3:.0f} ms)"
        with servers.daemon(data) as daemon:
            yield "Memory, idle", f"{daemon.megabytes:.0f} MB"
            players = Players(daemon, tables, [day.play(seed, 6) for seed in range(1000)])
            players.rate(6)
            yield "Memory, 1,000 tables of 6 casters connected", f"{daemon.megabytes:.0f} MB"
