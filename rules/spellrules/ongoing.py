"""What stays with a caster after a cast: spells in force, spells that may be used again, and casts that wait."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from spellrules.values import Strict, counted

ROUND = 6
HOUR = 3600
DAY = 24 * HOUR

MAX_SPAN = 100_000
Span = Annotated[int, Meta(ge=0, le=MAX_SPAN)]


class Clock(Struct, frozen=True):
    """The combat round (0 outside combat) and the world's time in seconds, once a tabletop has told it."""

    round: int = 0
    time: int | None = None


class Duration(Strict, frozen=True):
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


class Lasting(Struct, frozen=True, gc=False, tag="lasting"):
    """A spell in force, or the round in which a slow caster cannot move or defend."""

    id: str
    name: str
    seconds: int
    """The time left. It goes on falling after the spell has ended."""
    in_rounds: bool
    kind: Literal["lasting", "slow"] = "lasting"
    trigger: str = ""
    secret: bool = False
    length: int | None = None
    """The seconds that it began with, noted when time first passes."""
    stopped: bool = False
    """It was ended or given up, so it stays ended even if time is taken back."""

    @property
    def in_force(self) -> bool:
        return self.seconds > 0 and not self.stopped


class Pending(Struct, frozen=True, tag="pending"):
    """A cast whose dice are rolled, and whose cost the caster may still decline."""

    id: str
    name: str
    cost: int
    duration: Duration
    trigger: str = ""
    secret: bool = False

    def begun(self, clock: Clock) -> tuple[Lasting, ...]:
        """The spell as it starts now, or nothing if it is instant."""
        if not self.duration.seconds:
            return ()
        in_rounds = not (self.duration.hours or self.duration.days)
        # The round of the cast is not one of the spell's: cast in round k, R rounds end with round k + R.
        seconds = self.duration.seconds + (ROUND if in_rounds and clock.round else 0)
        return (Lasting(self.id, self.name, seconds, in_rounds, trigger=self.trigger, secret=self.secret),)


class Running(Struct, frozen=True, gc=False, tag="running"):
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
    repeatable: bool = True
    use: str = ""
    seconds: int | None = None
    """The time left, where the tabletop knows it."""
    length: int | None = None
    """The seconds that it began with, noted when time first passes."""
    stopped: bool = False

    @property
    def in_force(self) -> bool:
        """One that has run out is kept until a long rest, in case time is taken back."""
        return not self.stopped and (self.seconds is None or self.seconds > 0)


Ongoing = Lasting | Pending | Running
Begun = Lasting | Running
"""A spell that has taken effect. It keeps its time after it has ended."""


def without(spells: tuple[Ongoing, ...], unwanted: tuple[Ongoing, ...]) -> tuple[Ongoing, ...]:
    gone = {(type(spell), spell.id) for spell in unwanted}
    return tuple(spell for spell in spells if (type(spell), spell.id) not in gone)
