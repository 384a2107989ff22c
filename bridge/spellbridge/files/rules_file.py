"""A table's house-rules file, which the GM may edit while the daemon runs."""

from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

from spellbridge.errors import UserError
from spellbridge.files import text, typed_toml
from spellbridge.files.atomic import put_in_place
from spellbridge.files.spelling import fold
from spellrules import HouseRules

TEMPLATE = """\
# This table's house rules. The console's House rules page writes this file, and you may edit it too.
# A line that starts with # does nothing. Remove the # to use it. The manual lists every key.

# The rule that the table plays. Any other key changes one part of it.
# preset = "deficit"

# true: a prepared spell stays prepared after it is cast, so only mana limits it.
# keep_prepared = false

# false: an overdrawn spell's own rolls take the deficit alone, not the general penalty as well.
# stack_penalties = true

# The Metatholm foci that exist at this table.
# foci = ["Body", "Elemental", "Life", "Nature", "Shadow", "Spacetime", "Spirit"]

# For casters built from classes: "average", "maximum" or "rolled".
# hit_points = "average"
"""
_NAME = "The house rules"


class RulesFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.rules: HouseRules | None = None
        """What the file last said. None if it is missing or empty, which changes no rule."""
        self.fault: str | None = None
        self._text = ""
        self._version: tuple[int, int] | None = None

    @property
    def is_chosen(self) -> bool:
        """Whether the GM has ever set a rule, even to its default."""
        return any("=" in line.partition("#")[0] for line in self._text.splitlines())

    def needs_reading(self) -> bool:
        """A quick look, so that the slow `refresh` is rare."""
        try:
            # A fault may pass without a change to the file: on Windows an editor locks it while saving.
            return self._current_version() != self._version or bool(self.fault)
        except OSError:
            return True

    def refresh(self) -> None:
        try:
            self._version = self._current_version()
        except OSError as fault:
            self.fault = f"{self.path} cannot be read: {fault.strerror}."
            return
        try:
            self._text = self._source()
            self.rules = typed_toml.parse(self._text, HouseRules, str(self.path)) if self._text else None
            self.fault = None
        except UserError as fault:
            self.fault = str(fault)

    def text_for(self, rules: HouseRules, source: str | None = None) -> str:
        """These rules as a file, with the comments and layout of `source`, or else of this file if it has no fault."""
        return _rewritten(source or (not self.fault and self._source()) or TEMPLATE, rules)

    def save(self, rules: HouseRules, source: str | None = None) -> None:
        """Keeps the GM's comments. Rules that would not read back as they are change nothing."""
        source = _with_comments_of(self._source(), self.text_for(rules, source))
        draft = self.path.with_suffix(".new")
        try:
            draft.write_text(source, encoding="utf-8")
            put_in_place(draft, self.path)
        except OSError as fault:
            raise UserError(f"{self.path} could not be written: {fault.strerror}.") from fault
        self.refresh()

    def _current_version(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_mtime_ns, status.st_size

    def _source(self) -> str:
        """Empty if the file is missing or blank, or holds only the zeros that a power cut can leave."""
        source = text.read(self.path, typed_toml.MAX_MEGABYTES) if self.path.exists() else ""
        return source if source.strip("\0 \t\r\n") else ""


def parse_shared(source: str, name: str) -> HouseRules:
    """Reads a file that the GM has chosen to load. One with nothing in it is surely the wrong one."""
    if not source.strip():
        raise UserError(f"{name} is empty, so it holds no rules.")
    return typed_toml.parse(source, HouseRules, name)


def _rewritten(source: str, rules: HouseRules) -> str:
    import tomlkit

    wanted, present = rules.as_written(), typed_toml.parse(source, HouseRules, _NAME).as_written()
    document = tomlkit.parse(typed_toml.as_strict_toml(source).replace("\r\n", "\n"))
    _update(document, wanted, present)
    written = _with_comments_of(source, tomlkit.dumps(document))
    read_back = typed_toml.parse(written, HouseRules, _NAME).as_written()
    for key in wanted | read_back:
        if read_back.get(key) != wanted.get(key):
            raise UserError(f"`{key}` would not be read back as it was given. Check it for spaces at either end.")
    return written


def _with_comments_of(earlier: str, source: str) -> str:
    """A comment goes with the setting that it stands in or beside, so such lines are put back at the end."""
    kept = {line[line.index("#") :].strip() for line in f"{source}\n{TEMPLATE}".split("\n") if "#" in line}
    lines = [line.strip() for line in earlier.split("\n") if "#" in line]
    lost = [line for line in lines if line[line.index("#") :] not in kept and f"# {line}" not in kept]
    if not lost:
        return source
    comments = (line if line.startswith("#") else f"# {line}" for line in lost)
    return "\n".join([source.rstrip(), "", "# Comments on settings that have been replaced:", *comments, ""])


def _update(table: MutableMapping[str, Any], wanted: Mapping[str, Any], present: Mapping[str, Any]) -> None:
    """Touches only the keys whose values differ, under whatever spelling the GM gave them."""
    spelled = {fold(key): key for key in table}
    for key in present.keys() - wanted.keys():
        table.pop(spelled.get(fold(key), key), None)
    for key, value in wanted.items():
        typed = spelled.get(fold(key))
        if typed and isinstance(value, Mapping) and isinstance(table[typed], MutableMapping):
            _update(table[typed], value, present.get(key, {}))
        elif typed is None or value != present.get(key):
            table[typed or key] = value
