"""A message of many megabytes is sent from its parts, since joining them would hold up every table."""

from collections import deque
from collections.abc import Iterator

from msgspec import Raw, Struct
from msgspec.structs import replace

from spellbridge.protocol.codec import encode
from spellbridge.protocol.entries import Entries, Recap, State

PIECE_BYTES = 512 * 1024

# These fields were encoded in slices, so they hold `Raw` values.
_LONG_FIELDS: dict[type[Struct], str] = {State: "casters", Entries: "entries", Recap: "text"}
# JSON never holds this byte.
_GAP = b"\0"


class LongMessage:
    def __init__(self, parts: list[bytes | Raw]) -> None:
        self._parts = deque(parts)
        self._size = sum(map(len, parts))

    def __len__(self) -> int:
        return self._size

    def pieces(self) -> Iterator[bytes]:
        """It can be sent only once. Each part is freed when it has gone, since freeing all at once is slow too."""
        piece = bytearray()
        while self._parts:
            part = self._parts.popleft()
            for start in range(0, len(part), PIECE_BYTES):
                piece += memoryview(part)[start : start + PIECE_BYTES]
                if len(piece) >= PIECE_BYTES:
                    yield bytes(piece)
                    piece.clear()
        if piece:
            yield bytes(piece)


Frame = bytes | LongMessage


def encoded(message: Struct) -> Frame:
    field = _LONG_FIELDS.get(type(message))
    if field is None:
        return encode(message)
    value = getattr(message, field)
    items, gap = (value, [Raw(_GAP)]) if isinstance(value, list) else ([value], Raw(_GAP))
    if sum(map(len, items)) <= PIECE_BYTES:
        return encode(message)
    head, tail = encode(replace(message, **{field: gap})).split(_GAP)
    separated = [part for item in items for part in (b",", item)][1:]
    return LongMessage([head, *separated, tail])
