"""The daemon's few HTTP answers. Files come from a fixed table, never from a path that a client made."""

import asyncio
import ipaddress
from contextlib import suppress
from functools import cache, lru_cache
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from spellbridge import __version__
from spellbridge.bundled import CARD_CSS, FIXTURES, PAGES, SHIM
from spellbridge.downloads import foundry_module, overlay_file, roll20
from spellbridge.protocol.codec import encode
from spellbridge.protocol.constants import PROTOCOL, Close
from spellbridge.server.authenticator import Authenticator, Rejected
from spellbridge.server.handshake import header, origin_of, token_in
from spellbridge.server.live_table import LiveTable

# Each page's address, and its folder in `pages`.
_PAGE_FOLDERS = {"/": "console", "/overlay": "overlay", "/player": "player", "/producer": "producer"}
# Windows takes these from its registry, where they are often wrong.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".jsonl": "application/jsonl",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".webp": "image/webp",
    ".sound": "application/octet-stream",
    ".zip": "application/zip",
}
# Inline styles are how OBS adds a source's custom CSS.
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'"
_READABLE_ANYWHERE = {"Access-Control-Allow-Origin": "*"}
# Any web page can ask for the zip, and packing it each time would take the processor from the game.
_module_zip = lru_cache(maxsize=8)(foundry_module.archive)


@cache
def _files() -> dict[str, Path]:
    files = {address: PAGES / folder / "index.html" for address, folder in _PAGE_FOLDERS.items()}
    files["/card.css"] = CARD_CSS
    for prefix, folder in (("/pages/", PAGES), ("/js-shim/core/", SHIM / "core")):
        served = (path for path in folder.rglob("*") if path.suffix in _TYPES)
        files |= {prefix + path.relative_to(folder).as_posix(): path for path in served}
    return files


class WebSite:
    def __init__(self, authenticator: Authenticator, *, host_names: tuple[str, ...], tls: bool, demo: bool) -> None:
        self._authenticator = authenticator
        self._host_names = host_names
        self._tls = tls
        self._demo = demo

    async def respond(self, socket: ServerConnection, request: Request) -> Response | None:
        """None lets the WebSocket handshake go on."""
        path, _, query = request.path.partition("?")
        if not _is_our_host(header(socket, "Host"), self._host_names):
            response = _refusal(HTTPStatus.FORBIDDEN, "Unknown host name. Use 127.0.0.1, or start with --allow-host.")
        elif request.method not in ("GET", "HEAD"):
            response = _refusal(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET is served.")
        elif path in ("/ws", "/feed"):
            return None
        elif path == "/health":
            health = {"status": "ok", "version": __version__, "protocol": PROTOCOL}
            response = _ok(encode(health), ".json", _READABLE_ANYWHERE)
        elif path in ("/state", "/media"):
            response = await self._for_viewer(socket, request)
        else:
            response = await asyncio.to_thread(self._file, path, query, origin_of(socket, tls=self._tls))
        if request.method == "HEAD":
            response.body = b""
        return response

    def _file(self, path: str, query: str, origin: str) -> Response:
        """Runs in a thread, since it reads the disk and packs archives."""
        match path:
            case "/module.json":
                return _ok(foundry_module.manifest(origin), ".json", _READABLE_ANYWHERE)
            case "/module.zip":
                return _ok(_module_zip(origin), ".zip")
            case "/spellbridge-roll20.zip":
                return _ok(roll20.extension_archive(), ".zip")
            case "/overlay.html":
                saved_as = {"Content-Disposition": 'attachment; filename="spellbridge-overlay.html"'}
                return _ok(overlay_file.render(origin, query).encode(), ".html", saved_as)
            case "/demo.jsonl" if self._demo:
                return _ok((FIXTURES / "evening.jsonl").read_bytes(), ".jsonl")
        if file := _files().get(path):
            # No other site may frame a page that has buttons, and have somebody click through it.
            framing = "" if file.parent.name == "overlay" else "; frame-ancestors 'none'"
            return _ok(file.read_bytes(), file.suffix, {"Content-Security-Policy": _POLICY + framing})
        return _refusal(HTTPStatus.NOT_FOUND, "There is no such page.")

    async def _for_viewer(self, socket: ServerConnection, request: Request) -> Response:
        try:
            live, _ = await self._authenticator.admit(socket, token_in(request.path), "feed")
        except Rejected as rejection:
            return _refusal(HTTPStatus(429 if rejection.code is Close.TOO_MANY else 401), str(rejection))
        path, _mark, query = request.path.partition("?")
        if path == "/media":
            return _media(live, parse_qs(query).get("file", [""])[0])
        body, saved = encode(live.table.snapshot(await live.table.views())), asyncio.Event()
        live.table.history.when_saved(saved.set)
        # If the commit fails, the handshake's own time limit ends this wait.
        await saved.wait()
        return _ok(body, ".json")


def _media(live: LiveTable, name: str) -> Response:
    """A portrait that is kept back gets the same answer as one that does not exist."""
    settings = live.settings
    is_sound = name in settings.stored.sounds.values()
    if (is_sound or settings.is_public_portrait(name)) and (file := settings.file(name)):
        return _ok(file, ".sound" if is_sound else ".webp")
    return _refusal(HTTPStatus.NOT_FOUND, "There is no such file.")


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
