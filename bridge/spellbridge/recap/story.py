"""An evening as the moments that every format of recap is written from."""

from datetime import datetime

from msgspec import Struct

from spellbridge.protocol.entries import Series


class PoolShown(Struct, gc=False):
    """One pool, as any release has written it."""

    id: str
    name: str
    value: int
    max: int


class CasterShown(Struct, gc=False):
    id: str
    name: str
    penalty: int
    pools: list[PoolShown]
    hidden: bool = False


class Casting(Struct, gc=False):
    """What became of a spell or an ability."""

    outcome: str
    spell: str
    paid: int | None
    damage: int | None


class Moment(Struct, gc=False):
    seq: int
    at: int
    kind: str
    text: str
    source: bytes
    """The entry or the public event as JSON, where the format needs it."""
    caster: CasterShown | None = None
    casting: Casting | None = None
    secret: bool = False
    undone: bool = False
    amended: bool = False

    @property
    def local_time(self) -> datetime:
        return datetime.fromtimestamp(self.at / 1000)


class Story(Struct):
    moments: list[Moment]
    series: list[Series]
    pool_ids: list[str]
    spoilers: bool
    video_start: int

    def second(self, moment: Moment) -> int:
        """How far into the video it came: below 0 if the stream had not begun."""
        return (moment.at - self.video_start) // 1000

    def video_time(self, moment: Moment) -> str:
        return timestamp(second) if (second := self.second(moment)) >= 0 else ""


def timestamp(seconds: int) -> str:
    """Always with hours, or a spreadsheet would take minutes and seconds for hours and minutes."""
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
