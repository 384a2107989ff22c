"""Carries a caster's spending across a change of rules that merges her books' pools or splits them."""

from collections.abc import Mapping

from msgspec import Struct

from spellrules.house_rules import HouseRules
from spellrules.mana.conditions import LIMITS
from spellrules.mana.pools import figures_of, is_pool, own_pool
from spellrules.mana.spellbook import MANA
from spellrules.sheet import Sheet
from spellrules.values import Key

PaidByBook = dict[tuple[str, Key], int]
"""How much of each stock was spent on each spellbook's casts."""


class Regrouping(Struct, frozen=True, kw_only=True):
    old_pools: tuple[str, ...]
    pool_of_book: dict[str, str]
    sizes: dict[str, int]
    """The maximum of each new pool."""

    @classmethod
    def between(cls, sheet: Sheet, old: HouseRules, new: HouseRules) -> "Regrouping | None":
        """None if her books keep the pools that they had, or if the new rules give her none."""
        if len(sheet.spellbooks) < 2:
            return None
        before, after = figures_of(sheet, old.points), figures_of(sheet, new.points)
        if after.fault or before.pools.keys() == after.pools.keys():
            return None
        # Rules that gave her no pool kept whatever she had spent under those before them.
        old_pools = before.pools or [MANA, *(own_pool(book.id) for book in sheet.spellbooks)]
        return cls(
            old_pools=tuple(key[0] for key in old_pools),
            pool_of_book={id: book.pool[0] for id, book in after.books.items()},
            sizes={key[0]: pool.values["maximum"] for key, pool in after.pools.items()},
        )

    def moved(self, key: Key, book: str) -> Key:
        """The stock that now counts what this book had spent of `key`."""
        pool = self.pool_of_book.get(book, MANA[0])
        return _in_pool(key, pool) if _counts_for_a_pool(key) else key

    def applied(self, used: Mapping[Key, int], paid: PaidByBook) -> dict[Key, int]:
        """`used` with the same totals, in the new pools. Each pool takes what its books paid, as far as is known."""
        result, totals = dict(used), dict[Key, int]()
        for key in filter(_counts_for_a_pool, used):
            kind = _in_pool(key, MANA[0])
            totals[kind] = totals.get(kind, 0) + used[key]
            result[key] = 0
        for kind, total in totals.items():
            sizes = {_in_pool(kind, pool): size if kind == MANA else 1 for pool, size in self.sizes.items()}
            shares = dict.fromkeys(sizes, 0)
            for (book, key), amount in paid.items():
                if (target := self.moved(key, book)) in shares:
                    shares[target] += max(amount, 0)
            result |= _divided(total, shares, sizes)
        return result


def _counts_for_a_pool(key: Key) -> bool:
    """Whether it is a pool, or a pool's limit on casts of one level."""
    return key[2].isdigit() if key[0] == LIMITS else is_pool(key)


def _in_pool(key: Key, pool: str) -> Key:
    return (LIMITS, pool, key[2]) if key[0] == LIMITS else (pool,)


def _divided(total: int, shares: dict[Key, int], sizes: dict[Key, int]) -> dict[Key, int]:
    """Divides `total` among the pools, in proportion to their `shares` and up to their `sizes`.

    Whatever is left over fills the pools in order. If all are full, the first is overdrawn.
    """
    whole = max(sum(shares.values()), total, 1)
    parts = {key: min(share * total // whole, sizes[key]) for key, share in shares.items()}
    for key in parts:
        parts[key] += min(total - sum(parts.values()), sizes[key] - parts[key])
    parts[next(iter(parts))] += total - sum(parts.values())
    return parts
