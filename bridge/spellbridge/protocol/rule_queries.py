"""The queries behind a form for the house rules. None of them changes the rules."""

from typing import Any

from spellbridge.protocol.base import FromDaemon, Query
from spellrules.points.layers import Preset
from spellrules.preview import Preview
from spellrules.rule_fields import RuleField
from spellrules.values import Name
from spellrules.views import Line


class PreviewRules(Query, frozen=True, tag="preview_rules"):
    rules: dict[str, Any] | None = None
    """As for `set_rules`, but a fault in them is described, not refused. Left out, they are the table's own."""
    base: dict[str, Any] | None = None


class RulesPreview(FromDaemon, tag="rules_preview", kw_only=True):
    id: str
    presets: list[Preset]
    saved: dict[str, Any]
    """The keys that the table's file sets."""
    rules: dict[str, Any]
    """The keys that it would set after saving."""
    fields: list[RuleField]
    """Each `default` is the value that the chosen presets give."""
    thresholds: list[dict[str, Any]]
    """Those that the chosen presets give."""
    file_fault: str | None = None
    problem: str | None = None
    """Why these rules cannot be played. There is then no `preview`."""
    preview: Preview | None = None
    unlisted: int = 0
    """How many more casters the table has than the preview lists."""
    changes: list[Line] = []


class ReadRules(Query, frozen=True, tag="read_rules"):
    name: Name
    """The file's, for error messages."""
    text: str


class WriteRules(Query, frozen=True, tag="write_rules"):
    rules: dict[str, Any]
    source: str | None = None
    """The text whose comments and layout are kept. Left out, it is the table's file."""


class RulesText(FromDaemon, tag="rules_text"):
    id: str
    rules: dict[str, Any]
    text: str
