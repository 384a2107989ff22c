"""The messages about how overlays look and sound, and about the state of a table's set-up."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from spellbridge.protocol.base import FromDaemon, Query
from spellrules.values import Id, Strict

View = Literal["all", "party", "caster", "alerts"]
Cue = Literal["cast", "strained", "fizzled", "lost", "pending", "abandoned", "ended", "surge"]
"""What a sound is played for: an alert's outcome, or a surge."""
Platform = Literal["foundry", "roll20", "none"]
Colour = Annotated[str, Meta(pattern="^(#[0-9a-fA-F]{6})?$", max_length=7)]


class Design(Strict, frozen=True, kw_only=True):
    """Its fields but `name` are also the options of an overlay's address."""

    name: Annotated[str, Meta(min_length=1, max_length=60)]
    view: View = "all"
    caster: Id | None = None
    """A public id."""
    theme: Literal["arcane", "parchment", "neon", "contrast", "ember", "glass"] = "arcane"
    position: Literal["bottom", "top", "left", "right"] = "bottom"
    delay: Annotated[float, Meta(ge=0, le=60)] = 0
    hold: Annotated[float, Meta(ge=1, le=60)] = 6
    scale: Annotated[float, Meta(ge=0.5, le=4)] = 1
    sounds: Annotated[tuple[Cue, ...], Meta(max_length=8)] = ()
    volume: Annotated[float, Meta(ge=0, le=100)] = 60


class SetLook(Query, frozen=True, tag="set_look"):
    """A field that is left out stays as it is, and an empty one is removed."""

    caster: Id
    source: Literal["gm", "tabletop"] = "gm"
    picture: bytes | None = None
    colour: Colour | None = None


class SetSound(Query, frozen=True, tag="set_sound"):
    cue: Cue
    sound: bytes
    """Empty to go back to the built-in one."""


class SaveDesign(Query, frozen=True, tag="save_design"):
    design: Design
    replaces: Id | None = None
    """The id of the design to change. Without it, the design is a new one."""


class DeleteDesign(Query, frozen=True, tag="delete_design"):
    design: Id


class AskStreamSettings(Query, frozen=True, tag="stream_settings"):
    pass


class AskPortrait(Query, frozen=True, tag="portrait"):
    caster: Id


class AskPublicLog(Query, frozen=True, tag="public_log"):
    pass


class ChooseTabletop(Query, frozen=True, tag="choose_tabletop"):
    tabletop: Platform


class Look(Struct, frozen=True, omit_defaults=True):
    portrait: str = ""
    """The name of a file at `/media`."""
    colour: str = ""


class CasterLooks(Struct, frozen=True):
    gm: Look = Look()
    tabletop: Look = Look()

    @property
    def in_force(self) -> Look:
        return Look(self.gm.portrait or self.tabletop.portrait, self.gm.colour or self.tabletop.colour)


class StreamSettings(FromDaemon, tag="stream_settings"):
    """For GMs. A console is also sent it, with no `id`, whenever it changes."""

    looks: dict[str, CasterLooks]
    designs: dict[str, Design]
    sounds: dict[str, str]
    id: str | None = None


class DesignSaved(FromDaemon, tag="design_saved"):
    id: str
    design: str


class Portrait(FromDaemon, tag="portrait"):
    id: str
    picture: bytes
    """A WebP file, or empty."""


class PublicLook(Struct, frozen=True):
    name: str
    """A delayed overlay may still show this id under an alias, so it uses the look only with this name."""
    portrait: str
    colour: str


class Styling(FromDaemon, tag="styling"):
    looks: dict[str, PublicLook]
    """By public id."""
    sounds: dict[str, str]
    design: Design | None = None


class Source(Struct, frozen=True):
    """An overlay that is live."""

    view: View
    design: str | None
    """The name of its design."""
    fault: str | None = None
    """Why it shows nothing."""


class SetupState(Struct):
    tabletop: Platform | None
    done: list[str]
    rules_fault: str | None


class LogLine(Struct, omit_defaults=True):
    """The part of a public event that a log shows."""

    seq: int
    at: int
    kind: str
    text: str
    blank: bool | None = None
    retracts: list[int] | None = None
    amends: list[int] | None = None


class PublicLog(FromDaemon, tag="public_log"):
    id: str
    lines: list[LogLine]
    """Oldest first."""
