"""Applies the steps of a replay: a caster's entries, and each change of rules that merged or split her pools."""

from spellbridge.journal.history import History
from spellbridge.slices import Slices
from spellbridge.table.entry_record import Audience, EntryRecord
from spellbridge.table.links import result_of
from spellrules.mana.regrouping import PaidByBook, Regrouping
from spellrules.values import Key

Step = tuple[int, int, EntryRecord | Regrouping]
"""The number of the entry with which it counts, its place among those, and what it does."""


async def use_after(
    history: History, steps: list[Step], resources: set[str], *, audience: Audience | None
) -> dict[Key, int]:
    """How far these steps leave each stock below its maximum, as this audience knows them."""
    last_split, slices = 0, Slices()
    for index, (_, _, step) in enumerate(steps):
        if isinstance(step, Regrouping) and len(step.sizes) > 1:
            last_split = index
        await slices.pause()
    used: dict[Key, int] = {}
    paid: PaidByBook = {}
    for index, (_, number, step) in enumerate(steps):
        if isinstance(step, Regrouping):
            used, before, paid = step.applied(used, paid), paid, {}
            for (book, key), amount in before.items():
                _add(paid, book, step.moved(key, book), amount)
        else:
            change = step.daily_for(audience)
            change.apply(used)
            # Only a later split needs to know which book paid.
            if index < last_split:
                if change.amounts and (cast := result_of(history.by_seq(number))) and cast.spellbook:
                    for key, amount in change.amounts.items():
                        _add(paid, cast.spellbook, key, -amount)
                if change.refills:
                    paid = {pair: amount for pair, amount in paid.items() if pair[1][0] not in change.refills}
        await slices.pause()
    return {key: amount for key, amount in used.items() if key[0] in resources}


def _add(paid: PaidByBook, book: str, key: Key, amount: int) -> None:
    paid[book, key] = paid.get((book, key), 0) + amount
