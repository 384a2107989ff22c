"""A spell, as a sheet or a request describes it."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from spellrules.values import Id, Name, SpellLevel, Strict

Component = Literal["verbal", "somatic", "material", "arcane_material", "focus", "divine_focus"]
Tradition = Literal["arcane", "divine"]


class Spell(Strict, frozen=True, gc=False, kw_only=True):
    id: Id = ""
    """Left out, it is that of the book's spell of this name, or else comes from the name."""
    name: Name
    level: SpellLevel
    components: Annotated[tuple[Component, ...], Meta(max_length=6)] | None = None
    """Left out, they are those of the book's known spell. An empty list means that it has none."""
    material: Name | None = None
    """A priced material. A pouch covers the others."""
    focus: Name | None = None
    """A particular focus. A pouch covers the others."""
    action: Name | None = None
    at_will: bool = False
    """Free above level 0. As a cantrip it needs no preparing, and still forces the save in a deficit."""
    repeatable: bool = False
    """Once cast, it may be used again without a new cast."""
    seconds: Annotated[int, Meta(ge=1, le=10**10)] | None = None
    """How long it can be used again. Left out, until a long rest."""
    feature: bool = False
    """It is a class feature that spends a slot, so it has no preparation or components."""

    def completed(self, known: "Spell") -> "Spell":
        """This spell, with what it leaves out taken from the sheet."""
        return replace(
            self,
            components=known.components if self.components is None else self.components,
            material=self.material or known.material,
            focus=self.focus or known.focus,
            action=self.action or known.action,
            at_will=self.at_will or known.at_will,
            repeatable=self.repeatable or known.repeatable,
            seconds=self.seconds or known.seconds,
        )

    def needs_material(self, tradition: Tradition | None) -> bool:
        if self.feature:
            return False
        components = self.components or ()
        if "material" in components:
            return True
        return tradition != "divine" if "arcane_material" in components else self.material is not None
