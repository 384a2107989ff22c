"""What the words of a command stand for: a caster, a spell, the house rules."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from spellbridge.errors import UserError
from spellbridge.files import party_file, typed_toml
from spellbridge.files.spelling import meant, suggestion
from spellbridge.files.text import clipped, printable
from spellrules import HouseRules, RuleError, Sheet, enlist
from spellrules.values import id_from

T = TypeVar("T")


def house_rules(path: Path | None) -> HouseRules:
    return typed_toml.read(path, HouseRules) if path else HouseRules()


def find_caster(file: Path, name: str, rules: HouseRules) -> Sheet:
    """Only she must have what these rules need. The file's other casters are read under rules that need nothing."""
    sheets = party_file.read(file, HouseRules(pool=0, foci=rules.foci))
    sheet = pick(name, [(one.id, one.name, one) for one in sheets], f"{file} has no caster")
    try:
        enlist(sheet, rules)
    except RuleError as error:
        raise UserError(f"{file}: {printable(str(error))}") from None
    return sheet


def pick(word: str, things: Sequence[tuple[str | None, str, T]], lack: str) -> T:
    """The first of `things`, each an id, a name and the thing itself, that `word` stands for."""
    for known in ({id: thing for id, _, thing in things[::-1] if id}, {name: thing for _, name, thing in things[::-1]}):
        if found := meant(word, known) or meant(id_from(word), known):
            return known[found]
    names = dict.fromkeys(name for _, name, _ in things)
    raise UserError(f'{printable(lack)} "{clipped(word)}". {suggestion(word, names) if names else ""}'.rstrip())
