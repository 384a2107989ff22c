"""The daemon's few HTTP answers. Files come from a fixed table, never from a path that a client made."""

import asyncio
import ipaddress
from contextlib import suppress
from functools import cache, lru_cache
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from spellbridge import __version__
from spellbridge.bundled import CARD_CSS, FIXTURES, PAGES, SHIM
from spellbridge.downloads import foundry_module, overlay_file, roll20
from spellbridge.protocol.codec import encode
from spellbridge.protocol.constants import PROTOCOL, Close
from spellbridge.server.door import TurnedAway, header, token_in

if TYPE_CHECKING:
    from spellbridge.server.daemon import Daemon

# Windows takes these from its registry, where they are often wrong.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".jsonl": "application/jsonl",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".zip": "application/zip",
}
# Inline styles are how OBS adds a source's custom CSS.
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'"
_READABLE_ANYWHERE = {"Access-Control-Allow-Origin": "*"}
# Any web page can ask for the zip, and packing it each time would hold up the game.
_module_zip = lru_cache(maxsize=8)(foundry_module.archive)


@cache
def _files() -> dict[str, Path]:
    files = {"/": PAGES / "console/index.html", "/overlay": PAGES / "overlay/index.html", "/card.css": CARD_CSS}
    for prefix, folder in (("/pages/", PAGES), ("/js-shim/core/", SHIM / "core")):
        served = (path for path in folder.rglob("*") if path.suffix in _TYPES)
        files |= {prefix + path.relative_to(folder).as_posix(): path for path in served}
    return files


async def respond(daemon: "Daemon", socket: ServerConnection, request: Request) -> Response | None:
    """None lets the WebSocket handshake go on."""
    if not _is_our_host(header(socket, "Host"), daemon.options.host_names):
        response = _refusal(HTTPStatus.FORBIDDEN, "Unknown host name. Use 127.0.0.1, or start with --allow-host.")
    elif request.method not in ("GET", "HEAD"):
        response = _refusal(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET is served.")
    elif request.path.partition("?")[0] in ("/ws", "/feed"):
        return None
    else:
        response = await _get(daemon, socket, request.path)
    if request.method == "HEAD":
        response.body = b""
    return response


async def _get(daemon: "Daemon", socket: ServerConnection, target: str) -> Response:
    path, _, query = target.partition("?")
    secure = daemon.options.tls or header(socket, "X-Forwarded-Proto") == "https"
    origin = f"{'https' if secure else 'http'}://{header(socket, 'Host')}"
    match path:
        case "/health":
            return _ok(
                encode({"status": "ok", "version": __version__, "protocol": PROTOCOL}), ".json", _READABLE_ANYWHERE
            )
        case "/state":
            return await _state(daemon, token_in(target))
        case "/module.json":
            return _ok(foundry_module.manifest(origin), ".json", _READABLE_ANYWHERE)
        case "/module.zip":
            return _ok(_module_zip(origin), ".zip")
        case "/spellbridge-roll20.zip":
            return _ok(roll20.extension_archive(), ".zip")
        case "/overlay.html":
            saved_as = {"Content-Disposition": 'attachment; filename="spellbridge-overlay.html"'}
            return _ok(overlay_file.render(origin, query).encode(), ".html", saved_as)
        case "/demo.jsonl" if daemon.options.demo:
            return _ok((FIXTURES / "evening.jsonl").read_bytes(), ".jsonl")
    if file := _files().get(path):
        # No other site may frame the console and have the GM click through it.
        framing = "; frame-ancestors 'none'" if file.parent.name == "console" else ""
        return _ok(file.read_bytes(), file.suffix, {"Content-Security-Policy": _POLICY + framing})
    return _refusal(HTTPStatus.NOT_FOUND, "There is no such page.")


async def _state(daemon: "Daemon", token: str) -> Response:
    try:
        table = (await daemon.room(daemon.door.admit(token)[0])).table
    except TurnedAway as fault:
        return _refusal(HTTPStatus(429 if fault.code is Close.TOO_MANY else 401), str(fault))
    body, saved = encode(table.snapshot()), asyncio.Event()
    table.history.when_saved(saved.set)
    # If the commit fails, the handshake's own time limit ends this wait.
    await saved.wait()
    return _ok(body, ".json")


def _is_our_host(host: str, names: tuple[str, ...]) -> bool:
    """A hostile site can point its own name at this computer, but it cannot be an address or `localhost`."""
    with suppress(ValueError):
        address = urlsplit(f"//{host}")
        if address.netloc == host and "@" not in host and address.port != 0:
            return address.hostname in ("localhost", *names) or bool(ipaddress.ip_address(address.hostname or ""))
    return False


def _ok(body: bytes, suffix: str, extra: dict[str, str] | None = None, status: HTTPStatus = HTTPStatus.OK) -> Response:
    headers = {
        "Content-Type": _TYPES[suffix],
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status.value, status.phrase, Headers(headers | (extra or {})), body)


def _refusal(status: HTTPStatus, text: str) -> Response:
    return _ok(f"{text}\n".encode(), ".txt", status=status)
