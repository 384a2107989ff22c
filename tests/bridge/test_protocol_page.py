"""docs/protocol.md and its schema describe the daemon that exists."""

import json
import re
from pathlib import Path

from spellbridge.protocol.requests import REQUESTS
from tests import protocol_files

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "protocol.md").read_text(encoding="utf-8")


def shown(actual, example):
    """The part of `actual` that the example shows."""
    if isinstance(example, dict):
        return {key: shown(actual.get(key), value) for key, value in example.items()}
    if isinstance(example, list) and len(example) == len(actual):
        return [shown(*pair) for pair in zip(actual, example, strict=True)]
    return actual


async def test_the_examples_run_as_printed(table):
    client = await table.daemon.dial()
    exchanges = re.findall(r"^> (.*)\n< (.*)$", PAGE.replace("GM_TOKEN", table.gm_token), re.MULTILINE)
    assert len(exchanges) > 10
    for sent, printed in exchanges:
        await client.socket.send(sent)
        example = json.loads(printed)
        answer = await (client.next(id=json.loads(sent)["id"]) if "id" in json.loads(sent) else client.next())
        assert shown(answer, example) == example


def test_every_request_is_on_the_page():
    tags = [request.__struct_config__.tag for request in REQUESTS]
    assert [tag for tag in tags if f"`{tag}`" not in PAGE] == []


def test_the_schema_and_the_javascript_types_are_current():
    stale = [path.name for path, text in protocol_files.contents().items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "Run: python -m tests.protocol_files"
