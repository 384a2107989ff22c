"""Every way in which the rules decline a request. None of them changes anything.

RuleError
├── Refusal    the GM may wave it through
├── Question   the caster must choose first
└── Outdated   the caster must choose again
"""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct


class RuleError(Exception):
    """`code` is a stable word for programs, and the message a sentence for people."""

    def __init__(self, message: str, code: str = "refused") -> None:
        super().__init__(message)
        self.code = code


class Refusal(RuleError):
    """Forbidden by the rules of the game, unless the request is sent again with `waive`."""


class Option(Struct, frozen=True, gc=False):
    id: str
    name: str


class Question(RuleError):
    """Send the request again with `field` set to the id of one of `options`."""

    def __init__(self, message: str, field: str, options: list[Option]) -> None:
        super().__init__(message, "question")
        self.field = field
        self.options = options


class Choice(Struct, frozen=True):
    label: str
    request: dict[str, str | bool]


class Outdated(RuleError):
    """The terms of a choice have changed. The message is the new question."""

    def __init__(self, message: str, choices: list[Choice]) -> None:
        super().__init__(message, "outdated")
        self.choices = choices


def require_unique(field: str, ids: Iterable[str]) -> None:
    for id, count in Counter(ids).most_common(1):
        if count > 1:
            raise RuleError(f"`{field}` has {id!r} twice.", "bad_request")
