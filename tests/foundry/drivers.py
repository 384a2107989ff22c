"""One driver per game system. The shared suites run against each that is in `SYSTEMS`.

A driver's `caster()` prepares spells, has 20 hit points and a pool of `pool` mana, and knows the level 1 spell `spell`.
Casting it at a full pool costs 1 and asks nothing. It is prepared `copies` times, or None where copies are not counted.
"""

from tests.foundry.d35e_driver import D35e
from tests.foundry.dnd5e_driver import Dnd5e
from tests.foundry.generic_driver import Generic
from tests.foundry.pf1_driver import Pf1

DRIVERS = {
    "pf1": Pf1(),
    "generic": Generic(),
    "d35e": D35e(generation=14),
    "dnd5e-13": Dnd5e(13),
    "dnd5e-14": Dnd5e(14),
}
SYSTEMS = [name for name in DRIVERS if name != "dnd5e-13"]
"""One driver for each adapter. tests/adapters runs on all of `DRIVERS`."""
