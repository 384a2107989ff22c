"""What each kind of rest gives back."""

from spellrules.caster import Caster
from spellrules.mana.conditions import EXHAUSTION, HOURS_RESTED, count
from spellrules.mana.pools import CasterFigures
from spellrules.offers import RestLength
from spellrules.points.formula import Values
from spellrules.points.model import RecoveryRule
from spellrules.system import Recovery


def recover(caster: Caster, figures: CasterFigures, length: RestLength, hours: int) -> Recovery:
    rule, found = figures.rules.recovery, Recovery()
    for key, pool in figures.pools.items():
        maximum, left = pool.values["maximum"], caster.left(key)
        amount = _amount(rule, pool.values, length, hours)
        targets = [to.amount(pool.values) for after, to in rule.steps if after <= count(caster, HOURS_RESTED) + hours]
        target = max(targets) if targets and length == "hours" else None
        best = max(amount, target or 0)
        # A pool whose maximum is 0 is filled only by a long rest. Otherwise any rest would clear its deficit.
        if best >= maximum and (best > 0 or length == "long"):
            found.fills.append(key[0])
            amount = maximum - left
        else:
            amount = amount if target is None else max(amount, target - left)
            found.amounts[key] = amount
        if caster.stock[key].bar and (length != "long" or key in found.amounts):
            found.lines.append((pool.name, f"{max(min(amount, maximum - left), 0)} regained"))
    if length == "hours" and rule.steps:
        found.amounts[HOURS_RESTED] = -hours
    if length == "long" and EXHAUSTION in caster.stock:
        found.amounts[EXHAUSTION] = 1
        if count(caster, EXHAUSTION):
            found.lines.append(("Exhaustion", "One level ends"))
    return found


def useful_rests(figures: CasterFigures) -> list[RestLength]:
    """The rests besides a long one that give her anything back."""
    rule, pools = figures.rules.recovery, figures.pools.values()
    rests: list[RestLength] = ["short"] if any(rule.short.amount(pool.values) for pool in pools) else []
    if rule.steps or any(rule.hour.amount(pool.values) for pool in pools):
        rests.append("hours")
    return rests


def _amount(rule: RecoveryRule, values: Values, length: RestLength, hours: int) -> int:
    if length == "hours":
        return hours * rule.hour.amount(values)
    return (rule.long if length == "long" else rule.short).amount(values)
