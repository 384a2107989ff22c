"""What stays with a caster after a cast: lasting spells, and casts that wait for a choice."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from spellrules.values import Typed, counted

ROUND = 6
HOUR = 3600
DAY = 24 * HOUR

Span = Annotated[int, Meta(ge=0, le=100_000)]


class Clock(Struct, frozen=True):
    """The combat round (0 outside combat) and the world's time in seconds, once a tabletop has told it."""

    round: int = 0
    time: int | None = None


class Duration(Typed, frozen=True):
    """All zero means instant."""

    rounds: Span = 0
    hours: Span = 0
    days: Span = 0

    @property
    def seconds(self) -> int:
        return self.rounds * ROUND + self.hours * HOUR + self.days * DAY

    def __str__(self) -> str:
        spans = ((self.days, "day"), (self.hours, "hour"), (self.rounds, "round"))
        return ", ".join(counted(number, unit) for number, unit in spans if number) or "instant"


class Lasting(Struct, frozen=True, tag="lasting"):
    """A spell in force, or the exposure of a slow caster."""

    id: str
    name: str
    seconds: int
    in_rounds: bool
    kind: Literal["lasting", "slow"] = "lasting"
    trigger: str = ""
    secret: bool = False

    @classmethod
    def begin(cls, id: str, name: str, duration: Duration, clock: Clock, trigger: str, secret: bool) -> "Lasting":
        in_rounds = not (duration.hours or duration.days)
        # The round of the cast is not one of the spell's: cast in round k, R rounds end with round k + R.
        rest_of_round = ROUND if in_rounds and clock.round else 0
        return cls(id, name, duration.seconds + rest_of_round, in_rounds, "lasting", trigger, secret)

    def aged(self, before: Clock, now: Clock, seconds: int) -> "Lasting":
        """The spell after the clock has moved and `seconds` of world time have passed.

        Many game systems also move the world's time with each round, so a spell heeds only one of the two.
        """
        if self.kind == "slow" and not now.round:
            seconds = self.seconds
        elif self.in_rounds and before.round and now.round:
            seconds = (now.round - before.round) * ROUND
        return replace(self, seconds=self.seconds - seconds)


class Pending(Struct, frozen=True, tag="pending"):
    """A cast whose dice are rolled, and whose cost the caster may still decline."""

    id: str
    name: str
    cost: int
    duration: Duration
    trigger: str = ""
    secret: bool = False


class Running(Struct, frozen=True, tag="running"):
    """A spell that is paid for, and may be used again without a new cast."""

    id: str
    """That of the cast's request."""
    name: str
    spell: str
    spellbook: str
    level: int
    penalty: int = 0
    secret: bool = False
    unplayed: bool = False
    """The GM amended a failed cast to one that works, and the spell has yet to be played."""
    use: str = ""
    seconds: int | None = None
    """The time left, where the tabletop knows it."""


Ongoing = Lasting | Pending | Running
