"""A table's portraits, colours, sounds and designs, as they are stored."""

import hashlib
from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from spellbridge.errors import UserError
from spellbridge.protocol.stream import CasterLooks, Design, Look, PublicLook, SetLook
from spellbridge.table.table import Table
from spellrules import RuleError
from spellrules.values import id_from

MAX_DESIGNS = 50
_SETTINGS = ("stream", "settings")
_FILE = "media"


class Stored(Struct, frozen=True, omit_defaults=True):
    looks: dict[str, CasterLooks] = {}
    """By the caster's true id."""
    designs: dict[str, Design] = {}
    sounds: dict[str, str] = {}

    def files(self) -> Iterator[str]:
        yield from self.sounds.values()
        for looks in self.looks.values():
            yield from filter(None, (looks.gm.portrait, looks.tabletop.portrait))


class Settings:
    """Each change joins the table's next commit, so whatever is sent afterwards waits for it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.stored = msgspec.json.decode(table.history.document(*_SETTINGS) or b"{}", type=Stored)

    def file(self, name: str) -> bytes | None:
        return self._table.history.document(_FILE, name)

    def public_look(self, caster: str) -> tuple[str, PublicLook] | None:
        """Her public id and look, if viewers now see her under her own name."""
        looks, record = self.stored.looks.get(caster), self._table.casters.get(caster)
        if not (looks and record and record.is_shown) or record.profile.alias or self._table.blank:
            return None
        look = looks.in_force
        return record.public_id, PublicLook(name=record.caster.sheet.name, portrait=look.portrait, colour=look.colour)

    def is_public_portrait(self, name: str) -> bool:
        wearers = (caster for caster, looks in self.stored.looks.items() if looks.in_force.portrait == name)
        return any(map(self.public_look, wearers))

    def set_look(self, request: SetLook, portrait: bytes | None) -> None:
        """`portrait` stands in for the request's picture."""
        table, before = self._table, self.stored.looks.get(request.caster, CasterLooks())
        look: Look = getattr(before, request.source)
        if portrait is not None:
            look = replace(look, portrait=_name_of(portrait))
        if request.colour is not None:
            look = replace(look, colour=request.colour.lower())
        everyone = self.stored.looks | {request.caster: replace(before, **{request.source: look})}
        # An upload waits for a caster who was removed. A tabletop sends its picture again if she comes back.
        kept = {
            id: looks
            for id, looks in everyone.items()
            if looks.gm != Look() or (looks.tabletop != Look() and (id in table.casters or id in table.away))
        }
        self._store(replace(self.stored, looks=kept), portrait)

    def set_sound(self, cue: str, sound: bytes) -> None:
        sounds = self.stored.sounds | {cue: _name_of(sound)}
        self._store(replace(self.stored, sounds={cue: name for cue, name in sounds.items() if name}), sound)

    def save_design(self, design: Design, replaces: str | None) -> str:
        """Returns its id. That comes from its first name, so an address outlives a rename or a deletion."""
        designs, design = self.stored.designs, replace(design, name=design.name.strip())
        if not design.name:
            raise RuleError("`design.name`: a design needs a name.", "bad_request")
        if design.view == "caster" and not design.caster:
            raise RuleError("`design.caster`: choose the caster whom this design shows.", "bad_request")
        if any(other.name.casefold() == design.name.casefold() and id != replaces for id, other in designs.items()):
            raise UserError(f"There is already a design called {design.name}. Choose another name.")
        if replaces not in designs and len(designs) >= MAX_DESIGNS:
            raise RuleError(f"A table holds at most {MAX_DESIGNS} designs. Delete one first.", "limit")
        id = replaces or id_from(design.name)
        while not replaces and id in designs:
            id += "-2"
        self._store(replace(self.stored, designs=designs | {id: design}))
        return id

    def delete_design(self, id: str) -> None:
        designs = {other: design for other, design in self.stored.designs.items() if other != id}
        self._store(replace(self.stored, designs=designs))

    def _store(self, new: Stored, file: bytes | None = None) -> None:
        if new == self.stored:
            return
        history, old_files = self._table.history, set(self.stored.files())
        if file and _name_of(file) not in old_files:
            history.save_document(_FILE, _name_of(file), file)
        for unused in old_files - set(new.files()):
            history.remove_document(_FILE, unused)
        history.save_document(*_SETTINGS, msgspec.json.encode(new))
        self.stored = new


def _name_of(file: bytes) -> str:
    """Files are named by their content, so the copies of one monster share a portrait."""
    return hashlib.sha256(file).hexdigest()[:32] if file else ""
