"""Reading the HTTP request with which a connection began."""

import ipaddress
from urllib.parse import parse_qs, urlsplit

from websockets.asyncio.server import ServerConnection

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")


def header(socket: ServerConnection, name: str) -> str:
    """Empty if it is missing or repeated."""
    values = socket.request.headers.get_all(name) if socket.request else []
    return values[0] if len(values) == 1 else ""


def token_in(target: str) -> str:
    return parse_qs(target.partition("?")[2]).get("token", [""])[0]


def origin_of(socket: ServerConnection, *, tls: bool) -> str:
    """The address by which this client reached the daemon."""
    is_secure = tls or header(socket, "X-Forwarded-Proto") == "https"
    return f"{'https' if is_secure else 'http'}://{header(socket, 'Host')}"


def is_local(socket: ServerConnection) -> bool:
    """Whether the client runs on this computer. A reverse proxy also dials from loopback, but under a public name."""
    host = urlsplit(f"//{header(socket, 'Host')}").hostname
    on_loopback = ipaddress.ip_address(socket.remote_address[0]).is_loopback
    return on_loopback and host in LOOPBACK_NAMES and not header(socket, "X-Forwarded-For")
