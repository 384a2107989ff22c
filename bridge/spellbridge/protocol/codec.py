"""Frames to typed requests, with errors that name the field."""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import Any

import msgspec

from spellbridge.protocol.messages import Error
from spellbridge.protocol.requests import REQUESTS, Notice
from spellrules.system import Request
from spellrules.values import Id

# msgspec lets these two through for deep nesting and for invalid UTF-8 inside a string.
UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeDecodeError)


def union(types: Iterable[type]) -> Any:
    return reduce(operator.or_, types)


class _Envelope(msgspec.Struct):
    id: Id


encode = msgspec.json.Encoder().encode
_requests: msgspec.json.Decoder[Request | Notice] = msgspec.json.Decoder(union(REQUESTS))
_envelopes = msgspec.json.Decoder(_Envelope)


def decode(frame: bytes) -> Request | Notice | Error:
    try:
        return _requests.decode(frame)
    except UNREADABLE as fault:
        return Error(request_id(frame), "bad_request", explain(fault))


def request_id(frame: bytes) -> str | None:
    try:
        return _envelopes.decode(frame).id
    except UNREADABLE:
        return None


def explain(fault: Exception) -> str:
    if isinstance(fault, RecursionError):
        return "The message is nested too deeply."
    # The message quotes the offending value, which may be huge.
    text = str(fault)
    return text if len(text) <= 400 else f"{text[:200]}…{text[-200:]}"
