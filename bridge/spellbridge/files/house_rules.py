"""A table's house-rules file, which the GM may edit while the daemon runs."""

import json
import os
from pathlib import Path

import msgspec

from spellbridge.errors import UserError
from spellbridge.files import typed_toml
from spellrules import HouseRules

_HEADING = "# This table's house rules. A line that starts with # shows the default: remove the # to change it.\n"
_HELP = {
    "keep_prepared": "true: a prepared spell stays prepared after it is cast, so only mana limits it.",
    "stack_penalties": "false: an overdrawn spell's own rolls take the deficit alone, not the general penalty as well.",
    "foci": "The Metatholm foci that exist at this table.",
    "hit_points": 'For casters built from classes: "average", "maximum" or "rolled".',
}


def write(path: Path, rules: HouseRules | None) -> None:
    """With no rules, write the defaults as comments."""
    text = _HEADING
    for key, value in msgspec.structs.asdict(rules or HouseRules()).items():
        # These JSON values are TOML too.
        text += f"\n# {_HELP.get(key, '')}\n{'' if rules else '# '}{key} = {json.dumps(value, ensure_ascii=False)}\n"
    draft = path.with_suffix(".new")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text.replace("\x7f", r"\u007f"))
            if rules:
                # A power cut could otherwise leave an empty file, which means the defaults.
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except OSError as fault:
        raise UserError(f"{path} could not be written: {fault.strerror}.") from fault


class RulesFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.rules = HouseRules()
        self.fault: str | None = None
        """While the file has one, nothing is cast: falling back on other rules would give wrong results."""
        self._version: tuple[int, int] | None = None

    @property
    def chosen(self) -> bool:
        """Whether the GM has ever set a rule, even to its default."""
        try:
            return any(b"=" in line.partition(b"#")[0] for line in self.path.read_bytes().splitlines())
        except OSError:
            return False

    def refresh(self) -> None:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            status = None
        except OSError as fault:
            self.fault = f"{self.path} cannot be read: {fault.strerror}."
            return
        version = (status.st_mtime_ns, status.st_size) if status else None
        # A fault may pass without a change to the file: on Windows an editor locks it while saving.
        if version == self._version and not self.fault:
            return
        self._version = version
        try:
            self.rules, self.fault = typed_toml.read(self.path, HouseRules) if status else HouseRules(), None
        except UserError as fault:
            self.fault = str(fault)

    def save(self, rules: HouseRules) -> None:
        write(self.path, rules)
        self._version = None
        self.refresh()
