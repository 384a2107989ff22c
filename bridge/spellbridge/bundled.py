"""The files that come with Spellbridge."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the shim and the samples inside the package. A checkout has them at its top.
_TOP = _PACKAGE if (_PACKAGE / "js-shim").is_dir() else _PACKAGE.parents[1]

PAGES = _PACKAGE / "pages"
CARD_CSS = _PACKAGE / "cards" / "card.css"
SHIM = _TOP / "js-shim"
FIXTURES = _TOP / "fixtures"
LICENCE = _TOP / "LICENSE"
