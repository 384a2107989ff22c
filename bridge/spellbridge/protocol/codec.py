"""Frames to typed requests, with errors that name the field."""

import json
import operator
import re
from collections.abc import Iterable
from functools import reduce
from typing import Any

import msgspec

from spellbridge.protocol.messages import Error
from spellbridge.protocol.requests import REQUESTS, Notice
from spellrules.suggestions import suggestion, with_suggestion
from spellrules.system import Request, tag_of
from spellrules.values import Id

# msgspec lets these two through for deep nesting and for invalid UTF-8 inside a string.
UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeDecodeError)
# A fault in house rules is a whole sentence that names its key already.
_PLACE_AFTER_SENTENCE = re.compile(r"(?<=[.?]) - at `\$\.rules`$")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def union(types: Iterable[type]) -> Any:
    return reduce(operator.or_, types)


class _Envelope(msgspec.Struct):
    id: Id
    player: Any = None


class _Tagged(msgspec.Struct):
    type: str


_REQUESTS_BY_TAG = {tag_of(kind): kind for kind in REQUESTS}
encode = msgspec.json.Encoder().encode
_requests: msgspec.json.Decoder[Request | Notice] = msgspec.json.Decoder(union(REQUESTS))
_envelopes = msgspec.json.Decoder(_Envelope)


def decode(frame: bytes) -> Request | Notice | Error:
    try:
        return _requests.decode(frame)
    except UNREADABLE as fault:
        return _broken_text(frame, fault) or Error(_request_id(frame), "bad_request", _explain(frame, fault))


def is_relayed(frame: bytes) -> bool:
    """Whether a request that could not be decoded may have been sent for a player."""
    try:
        return _envelopes.decode(frame).player is not None
    except UNREADABLE:
        return True


def type_named_in(frame: bytes) -> str:
    """The `type` of a request that could not be decoded, or "" if not even that can be read."""
    try:
        return msgspec.json.decode(frame, type=_Tagged).type
    except UNREADABLE:
        return ""


def _request_id(frame: bytes) -> str | None:
    try:
        return _envelopes.decode(frame).id
    except UNREADABLE:
        return None


def _broken_text(frame: bytes, fault: Exception) -> Error | None:
    """msgspec reads no part of a message that holds half of an emoji, so the standard library finds its id."""
    if isinstance(fault, msgspec.ValidationError):
        return None
    try:
        mended = json.dumps(json.loads(frame.decode(errors="surrogateescape")), ensure_ascii=False)
    except (ValueError, RecursionError):
        return None
    if not (half := _HALF_CHARACTER.search(mended)):
        return None
    readable = _HALF_CHARACTER.sub("\ufffd", mended)
    id = _request_id(readable.encode())
    near = readable[max(half.start() - 40, 0) : half.start()]
    message = f"The text after `{near}` holds half of a character, as when a name is cut in the middle of an emoji."
    return Error(None if id and "\ufffd" in id else id, "bad_request", message)


def _explain(frame: bytes, fault: Exception) -> str:
    if isinstance(fault, RecursionError):
        return "The message is nested too deeply."
    # The message quotes the offending value, which may be huge.
    text, tag = _PLACE_AFTER_SENTENCE.sub("", str(fault)), type_named_in(frame)
    if len(text) > 400:
        return f"{text[:200]}…{text[-200:]}"
    if tag in _REQUESTS_BY_TAG:
        return with_suggestion(text, _REQUESTS_BY_TAG[tag])
    return f"{text}. {suggestion(tag, _REQUESTS_BY_TAG)}" if tag else text
