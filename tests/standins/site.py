"""The web site that worlds are served from. Worlds share one, so that the browser's caches stay warm."""

import json
import logging
from urllib.parse import parse_qs, urlsplit

from websockets.asyncio.server import serve
from websockets.datastructures import Headers
from websockets.http11 import Response

from tests.standins.files import WEB, content_type, read_folder, read_module

BLANK_ICON = (
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="gray"/></svg>'
)
PAGES = ("/game", "/stream", "/blank")

# Chromium opens spare connections and drops them, which websockets would log as failures.
logger = logging.getLogger("standin.site")
logger.addFilter(lambda record: "opening handshake failed" not in record.getMessage())
_sites = {}


async def site_for(module, host, tls):
    """The site that serves this module. It lasts as long as the test process."""
    if (module, host, tls) not in _sites:
        _sites[module, host, tls] = await Site(module).start(host, tls)
    return _sites[module, host, tls]


class Site:
    def __init__(self, module):
        self.worlds = {}
        self.files = read_folder(WEB, "/")
        self.files |= {"/game": self.files["/game.html"], "/stream": self.files["/game.html"], "/blank": b""}
        module_files = read_module(module)
        self.manifest = json.loads(module_files["module.json"]) if module_files else None
        self.files |= {f"/modules/{self.manifest['id']}/{path}": body for path, body in module_files.items()}

    async def start(self, host, tls):
        options = {"process_request": self.serve_file, "max_size": None, "logger": logger, "compression": None}
        self.server = await serve(self.connect, "127.0.0.1", 0, ssl=tls, **options)
        self.url = f"{'https' if tls else 'http'}://{host}:{self.server.sockets[0].getsockname()[1]}"
        return self

    def serve_file(self, connection, request):
        path = urlsplit(request.path).path
        if path == "/socket":
            return None
        body, kind = self.files.get(path), "text/html" if path in PAGES else content_type(path)
        if "/icons/" in path or path.startswith("/favicon"):
            body, kind = BLANK_ICON, "image/svg+xml"
        if body is None:
            return connection.respond(404, "Not found")
        headers = {
            "Content-Type": f"{kind}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Cache-Control": "max-age=86400, immutable",
            "Connection": "close",
        }
        return Response(200, "OK", Headers(headers), body)

    async def connect(self, connection):
        query = parse_qs(urlsplit(connection.request.path).query)
        if world := self.worlds.get(query["world"][0]):
            await world.serve(connection, query["user"][0])
