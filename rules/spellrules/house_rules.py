"""A table's house rules: a preset, and the keys that the GM has changed."""

from functools import cached_property
from typing import Annotated, Any

from msgspec import UNSET, json
from msgspec.structs import force_setattr

from spellrules.classes.sheet import HitPointMethod
from spellrules.metatholm.sheet import FOCI
from spellrules.points.compiler import compiled
from spellrules.points.format import PointSettings
from spellrules.points.layers import merged
from spellrules.points.model import PointRules
from spellrules.values import SHORT_LIST, Name

_DEFAULTS = {"foci": list(FOCI), "hit_points": "average"}


class HouseRules(PointSettings, frozen=True, kw_only=True, omit_defaults=False, dict=True):
    """Making one checks it whole, so rules that exist can be played.

    It is encoded as the keys that were set, and always `keep_prepared`, `stack_penalties`, `foci` and `hit_points`.
    """

    foci: Annotated[tuple[Name, ...], SHORT_LIST] = FOCI
    hit_points: HitPointMethod = "average"

    def __post_init__(self) -> None:
        points = self.points
        if self.keep_prepared is UNSET:
            force_setattr(self, "keep_prepared", points.keep_prepared)
        if self.stack_penalties is UNSET:
            force_setattr(self, "stack_penalties", points.stack_penalties)

    @cached_property
    def points(self) -> PointRules:
        """The spell-point rules in force."""
        return compiled(self._written)

    def as_written(self) -> dict[str, Any]:
        """Only the keys that the GM set, as plain data. A later change of preset then changes all the others."""
        keys: dict[str, Any] = json.decode(self._written)
        return {key: value for key, value in keys.items() if value != _DEFAULTS.get(key)}

    def in_force(self) -> dict[str, Any]:
        """Every key with the value that applies, whether the GM or a preset gave it."""
        return merged(json.decode(self._written))

    @cached_property
    def in_force_briefly(self) -> dict[str, Any]:
        """The keys in force, without the long lists of numbers and the GM's random tables."""
        return {key: value for key, value in self.in_force().items() if key not in ("class", "bonus_pool", "tables")}

    @cached_property
    def _written(self) -> bytes:
        """First read before the preset's values are filled in."""
        return json.encode(self)
