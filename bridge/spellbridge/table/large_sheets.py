"""Keeps many large sheets from adding up to one long garbage collection, which would hold up every table.

Python's next full collection goes through every stock of each new caster, and later ones skip them. It is timed by
the number of new objects, not by their size, so it may otherwise come only after millions of stocks.
"""

import gc

from spellbridge.slices import give_way
from spellrules import Caster

_STOCKS_IN_ONE_COLLECTION = 200_000
_new_stocks = 0


async def count_new_stocks(caster: Caster) -> None:
    """Call it for each caster whose stocks have just been worked out."""
    global _new_stocks
    _new_stocks += len(caster.stock)
    if _new_stocks > _STOCKS_IN_ONE_COLLECTION:
        _new_stocks = 0
        await give_way()
        gc.collect()
        await give_way()
