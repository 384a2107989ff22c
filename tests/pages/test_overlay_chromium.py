"""OBS 31 and 32 embed Chromium 127, which is older than any browser that these tests can run.

The names below are what MDN's browser-compat-data 8.1.9 lists as arriving in Chrome 128 or later.
They are looked for in every file that the overlay loads.
"""

import re
from pathlib import Path

import pytest

from spellbridge.downloads import overlay_file

ROOT = Path(__file__).parents[2]
OVERLAY = ROOT / "bridge/spellbridge/pages/overlay"

CSS_PROPERTIES = """anchor-scope animation-trigger border-shape box-decoration-break caret-animation caret-shape
    column-height column-rule-(break|inset|visibility) column-wrap corner- dynamic-range-limit flex-line-count
    font-language-override font-variant-emoji frame-sizing interactivity interest-delay interpolate-size margin-trim
    overflow-(block|inline) position-area position-try-fallbacks print-color-adjust reading-(flow|order) row-rule rule
    ruby-(align|overhang) scroll-(axis-lock|initial-target|marker-group|target-group) text-autospace text-box text-fit
    text-decoration-(inset|skip-spaces) text-justify text-wrap-(mode|style) timeline-trigger trigger-scope
    view-transition-(group|scope) window-drag"""
CSS_FUNCTIONS = """abs alpha anchor-size calc-size contrast-color dynamic-range-limit-mix if progress random
    scroll-state shape sibling-count sibling-index sign superellipse type --[\\w-]+"""
CSS_SELECTORS = """buffering checkmark column details-content interest-\\w+ muted paused picker(-icon)? playing
    scroll-(button|marker) search-text seeking stalled target-(after|before|current) volume-locked"""
JS_GLOBALS = """AsyncDisposableStack DisposableStack Float16Array SuppressedError Temporal fetchLater Promise\\.try
    RegExp\\.escape Error\\.isError Iterator\\.(concat|zip|zipKeyed) Intl\\.DurationFormat Atomics\\.pause"""
JS_MEMBERS = """(from|setFrom|to)(Base64|Hex) [gs]etFloat16 f16round sumPrecise getOrInsert(Computed)? dispose
    asyncDispose toTemporalInstant getWeekInfo getTextInfo moveBefore setHTML parseHTML currentCSSZoom ariaNotify
    (after|append|before|prepend|replaceWith)HTML(Unsafe)? aria\\w+Elements? caretPositionFromPoint overallProgress
    activeViewTransition bytes textStream when"""


def any_of(names):
    return f"(?:{'|'.join(names.split())})"


TOO_NEW = {
    ".css": [
        rf"(?<![\w-]){any_of(CSS_PROPERTIES)}[\w-]*\s*:",
        rf"(?<![\w-]){any_of(CSS_FUNCTIONS)}\(",
        rf"\S::?{any_of(CSS_SELECTORS)}\b",
        r"@function|revert-rule|(width|height):\s*stretch|flex-wrap:\s*balance",
        # Before 130, declarations that follow a nested rule were moved above it.
        r"}\s*[\w-]+:[^{};]+;",
    ],
    ".mjs": [rf"\b{any_of(JS_GLOBALS)}\b", rf"\.{any_of(JS_MEMBERS)}\b", r"\busing\s+\w+\s*="],
}


def too_new(source, suffix):
    code = re.sub(r"/\*.*?\*/", "", source, flags=re.DOTALL)
    return [found[0] for pattern in TOO_NEW[suffix] for found in re.finditer(pattern, code)]


def sources():
    """The overlay's own files, and the shared modules that they import."""
    own = {path: path.read_text("utf-8") for path in OVERLAY.iterdir() if path.suffix in TOO_NEW}
    shared = [ROOT / name for text in own.values() for name in re.findall(r'from "/(js-shim/.+?\.mjs)"', text)]
    return own | {path: path.read_text("utf-8") for path in shared}


def test_the_overlay_uses_nothing_newer_than_chromium_127():
    found = {path.name: too_new(text, path.suffix) for path, text in sources().items()}
    found["local file"] = too_new(overlay_file.render("http://127.0.0.1:8743", ""), ".mjs")
    assert {"overlay.mjs", "connection.mjs", "layout.css"} <= found.keys()
    assert {name: uses for name, uses in found.items() if uses} == {}


@pytest.mark.parametrize(
    ("source", "suffix"),
    [
        ("a { width: abs(-1px); }", ".css"),
        ("a { text-box-trim: trim-both; }", ".css"),
        ("a { & b { top: 0; } left: 0; }", ".css"),
        ("details::details-content {}", ".css"),
        ("Promise.try(draw)", ".mjs"),
        ("grid.moveBefore(panel, null)", ".mjs"),
        ("using link = open()", ".mjs"),
    ],
)
def test_the_guard_notices_a_newer_feature(source, suffix):
    assert len(too_new(source, suffix)) == 1
