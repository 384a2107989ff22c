"""Checks a request from a player's own client against her sheet, since it could claim any level or item.

A spell that is not on her sheet is taken as she types it, and its card shows the GM what she claimed.
"""

from msgspec.structs import replace

from spellbridge.server.roles import Forbidden
from spellrules import Action, Cast, Caster, FocusCast, FocusQuote, Prepare, Recall, Regain, Sheet
from spellrules.classes.sheet import Gives, SpecialAbility
from spellrules.classes.spell import Spell
from spellrules.mana.pools import book_figures
from spellrules.mana.prepare import ToPrepare
from spellrules.mana.spellbook import Spellbook
from spellrules.metatholm.sheet import FocusSpell
from spellrules.values import id_from


def checked_against_sheet(caster: Caster, action: Action) -> Action:
    """The action, with what the sheet says of its spells. Raises `Forbidden` if it claims more than the sheet gives."""
    match action:
        case Cast():
            return _cast(caster, action)
        case Prepare():
            book = book_figures(caster, action.spellbook).book
            return replace(action, prepared=tuple(_to_prepare(book, row) for row in action.prepared))
        case FocusCast() | FocusQuote():
            _check_focus_spell(caster.sheet, action.spell)
        case Recall():
            _ability(caster.sheet, action.ability, "recall")
        case Regain():
            _ability(caster.sheet, action.ability, "slots", "points", "recall")
    return action


def _cast(caster: Caster, cast: Cast) -> Cast:
    figures = book_figures(caster, cast.spellbook)
    book, slot = figures.book, cast.spell.level + cast.metamagic
    spell = replace(cast.spell, id=_id_on_sheet(book, cast.spell))
    known = book.known.get(spell.id)
    # A spell that is listed only as prepared may be a lower one in a higher slot.
    _check_level(book, spell, spell.level if known else slot)
    for mark in ("at_will", "feature"):
        if getattr(spell, mark) and not (known and getattr(known, mark) and known.level == spell.level):
            raise Forbidden(f"A player may not set `spell.{mark}` where the sheet does not have it.")
    if known and known.at_will and spell.level > 0 and slot != known.level:
        raise Forbidden(f"{spell.name} is cast at will only at level {known.level}. Ask the GM.")
    if cast.ability:
        item = _ability(caster.sheet, cast.ability, "free_cast")
        # The rules hold an item that states a level to that level, which may be above her own.
        if item.spell_level is None and slot > 0 and slot not in figures.levels:
            raise Forbidden(f"{caster.sheet.name} has no level {slot} slots in {book.title}. Ask the GM.")
    if known:
        spell = replace(known.completed(spell), name=spell.name, level=spell.level, feature=spell.feature)
    return replace(cast, spell=spell)


def _to_prepare(book: Spellbook, row: ToPrepare) -> ToPrepare:
    row = replace(row, id=_id_on_sheet(book, row))
    if row.count and row.id in book.known:
        _check_level(book, row, row.level)
    return row


def _id_on_sheet(book: Spellbook, spell: Spell | ToPrepare) -> str:
    """The id decides the price and the name goes on the card, so both must be those of one spell."""
    names = _names(book, spell.id)
    if not names:
        by_name = book.id_of(spell.name)
        return by_name if _names(book, by_name) else spell.id or by_name
    if id_from(spell.name) not in map(id_from, names):
        raise Forbidden(f"The id {spell.id!r} is that of {names[0]} in {book.title}, not of {spell.name}.")
    return spell.id


def _names(book: Spellbook, id: str) -> list[str]:
    known = [book.known[id].name] if id in book.known else []
    return known + [names[id] for names in book.names_by_level.values() if id in names]


def _check_level(book: Spellbook, spell: Spell | ToPrepare, level: int) -> None:
    lowest = next((level for level, names in book.names_by_level.items() if spell.id in names), 0)
    if level < lowest:
        raise Forbidden(f"{spell.name} is a level {lowest} spell in {book.title}, not level {level}.")


def _check_focus_spell(sheet: Sheet, spell: FocusSpell) -> None:
    name = id_from(spell.name)
    known = [one for one in sheet.metatholm.spells if id_from(one.name) == name] if sheet.metatholm else []
    if known and not any(one.focus.casefold() == spell.focus.casefold() and one.level <= spell.level for one in known):
        raise Forbidden(f"{spell.name} is {known[0].focus.title()} {known[0].level} on {sheet.name}'s sheet.")


def _ability(sheet: Sheet, id: str | None, *gives: Gives) -> SpecialAbility:
    for ability in sheet.special_abilities:
        if ability.id == id and ability.gives in gives:
            return ability
    raise Forbidden(f"{sheet.name}'s sheet has no item or ability that does this. Ask the GM.")
