"""The answers to a replay's requests, worded for a terminal."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import msgspec

from spellbridge.cli.printing import columns, pools_in_words
from spellbridge.files.text import printable
from spellbridge.protocol.constants import Message
from spellrules.registry import SYSTEMS


class RequestLine(NamedTuple):
    line: int
    id: str | None
    """None if the daemon cannot read it."""
    frame: bytes


class Transcript:
    """Words each answer, and counts them."""

    def __init__(self, head: int) -> None:
        self.tally = Counter({"played": 0, "refused": 0})
        self._head = head
        self._booked: dict[str | None, RequestLine] = {}

    def tell(self, step: RequestLine, answer: Message) -> str:
        fate, lines = self._judge(step, answer)
        self.tally[fate] += 1
        return "\n".join(map(printable, lines)) + "\n"

    def _judge(self, step: RequestLine, answer: Message) -> tuple[str, list[str]]:
        match answer["type"]:
            case "entry":
                first = self._booked.setdefault(step.id, step)
                if first.frame != step.frame:
                    return _refused(step, f"Line {first.line} has the same `id`. Each request needs its own.")
                if first is not step or answer["seq"] <= self._head:
                    return "played before", _card(answer, ["played before"])
                return "played", _card(answer, [])
            case "error":
                return _refused(step, answer["message"])
            case "question":
                ids = ", ".join(option["id"] for option in answer["options"])
                return _refused(step, f"{answer['message']} Set `{answer['field']}` to one of: {ids}.")
            case "quote":
                return "played", [f"Line {step.line}: quote", *_quote(answer)]
        # A query's answer may hold tokens, and this window may be on stream.
        return "played", [f"Line {step.line}: {answer['type']}"]


def _refused(step: RequestLine, why: str) -> tuple[str, list[str]]:
    return "refused", [f"Line {step.line} was refused: {why}"]


def _card(entry: Message, marks: list[str]) -> list[str]:
    caster = entry.get("caster")
    card = next((effect for effect in entry["effects"] if effect["type"] == "card"), None)
    if entry.get("secret"):
        marks.append("secret")
    if caster and caster["hidden"]:
        marks.append("GM only")
    title, rows = entry["summary"], []
    if card:
        title = f"{caster['name']}: {card['title']}" if caster else card["title"]
        title += f" ({card['subtitle']})" if card["subtitle"] else ""
        rows = card["lines"]
        if card["choices"]:
            rows.append(["Choices", " / ".join(choice["label"] for choice in card["choices"])])
    if caster and (pools := pools_in_words(caster)):
        rows.append(["Now", pools])
    heading = f"#{entry['seq']} {title}" + "".join(f" [{mark}]" for mark in marks)
    return [heading, *([f"  {card['headline']}"] if card else []), *columns(rows)]


def _quote(answer: Message) -> list[str]:
    # Every system's quote has the same tag, so only its fields say whose it is.
    for kind in (kind for system in SYSTEMS for kind in system.quotes):
        with suppress(msgspec.ValidationError):
            return columns(msgspec.convert(answer, kind).table())
    return []
