"""Each preset's quote and cast through the socket, against the default's."""

from statistics import median

from spellrules import presets
from tests.benchmarks import servers
from tests.benchmarks.daemon_speed import alternately
from tests.benchmarks.load import round_trips, with_id

REQUESTS_A_ROUND = 200
# Waiving keeps every preset on the path of a cast that is booked, where it would otherwise refuse.
CAST = {"caster": "mira", "spell": {"id": "web", "name": "Web", "level": 3}, "waive": True}


def sheet(preset):
    book = {"id": "book", "casting": "spontaneous", "slots": {1: 4, 2: 4, 3: 3, 4: 2, 5: 1}}
    book |= {"class": "psion" if preset == "power-points" else "wizard", "caster_level": 9, "ability": "int"}
    figures = {"hp": 50, "saves": {"fortitude": 3, "will": 6}, "abilities": {"int": 18}}
    return {"id": "mira", "name": "Mira", "spellbooks": [book], **figures}


def against_the_default():
    ids = [preset.id for preset in presets()]
    with servers.scratch() as data:
        tables = servers.add_tables(data, len(ids))
        with servers.daemon(data) as daemon:
            lines = [daemon.join(table) for table in tables]
            for id, line in zip(ids, lines, strict=True):
                setup = [{"type": "set_rules", "rules": {"preset": id}}, {"type": "put_caster", "caster": sheet(id)}]
                round_trips(line, map(with_id, setup))
            for kind in ("quote", "cast"):
                for state, is_short in (("rested", False), ("with no points", True)):
                    times = alternately(timer(kind, is_short=is_short), lines)
                    yield f"A {kind}, {state}", f"{times[0] * 1e6:.0f} µs under {ids[0]}"
                    for id, seconds in zip(ids[1:], times[1:], strict=True):
                        yield f"  {id}", f"{seconds / times[0]:.2f} x"


def timer(kind, *, is_short):
    """Each timed request meets the caster in the same state."""
    reset = [{"type": "rest"}, {"type": "adjust", "resource": "hp", "set": 50}]
    reset += [{"type": "adjust", "set": 0}] * is_short
    turn = [*(request | {"caster": "mira"} for request in reset), CAST | {"type": kind}]

    def measure(line):
        times = round_trips(line, [with_id(request) for request in turn * REQUESTS_A_ROUND])
        return median(times[len(reset) :: len(turn)])

    return measure
