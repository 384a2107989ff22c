"""The one place where rule systems are registered."""

from spellrules.classes.system import Classes
from spellrules.mana.system import Mana
from spellrules.metatholm.system import Metatholm
from spellrules.system import System

SYSTEMS: list[System] = [Mana(), Metatholm(), Classes()]
