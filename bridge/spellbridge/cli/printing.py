"""Figures as lines for a terminal."""

import time
from collections.abc import Sequence

import click

from spellbridge.files.text import printable
from spellbridge.protocol.constants import Message


def pools_in_words(standing: Message) -> str:
    pools = [f"{pool['name']} {pool['value']}/{pool['max']}" for pool in standing["pools"]]
    if "hp" in standing:
        pools.append(f"Hit points {standing['hp']}/{standing['max_hp']}")
    statuses = [f"{status['name']} {status.get('level', '')}".rstrip() for status in standing["statuses"]]
    return ", ".join(pools + statuses)


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Each row as an indented line, with its cells under one another."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [printable("  " + "  ".join(map(str.ljust, row, widths))).rstrip() for row in rows]


class ProgressLines:
    """Prints how far long work has got, once a second. Work that takes less prints nothing."""

    def __init__(self) -> None:
        self._printed_at = time.monotonic()

    def __call__(self, step: str, done: float) -> None:
        if time.monotonic() - self._printed_at >= 1:
            self._printed_at = time.monotonic()
            click.echo(f"{step}: {done:.0%}", err=True)
