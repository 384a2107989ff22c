"""The rulings that a table may change."""

from typing import Annotated

from spellrules.classes.sheet import (
    HitPointMethod,
)
from spellrules.metatholm.sheet import FOCI
from spellrules.values import SHORT_LIST, Name, Typed


class HouseRules(Typed, frozen=True, omit_defaults=False):
    """The rulings that a table may change."""

    keep_prepared: bool = False
    stack_penalties: bool = True

    foci: Annotated[tuple[Name, ...], SHORT_LIST] = FOCI

    hit_points: HitPointMethod = "average"
