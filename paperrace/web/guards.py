"""What keeps other sites from using the server through a teacher's browser."""

import re
from collections.abc import Collection

from flask import Request, Response

from paperrace.errors import PaperraceError

LOOPBACK = ("localhost", "127.0.0.1", "::1")
ANY_ADDRESS = "*"  # in numbers, that is; only a name can be pointed here by a stranger
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<ipv4>[0-9.]+)|(?P<name>[\w.-]+))(?::\d+)?")


class Forbidden(PaperraceError):
    """A request that did not come from our own page."""


def check(request: Request, hosts: Collection[str]) -> None:
    """Refuse a request for a foreign name, and a post from another site."""
    host = request.headers.get("Host", "").lower()
    if not _is_ours(host, hosts):
        raise Forbidden.of("server.host")
    if request.method in ("GET", "HEAD"):
        return
    origin = request.headers.get("Origin")
    foreign_origin = origin and origin.lower().partition("://")[2] != host
    if foreign_origin or request.headers.get("Sec-Fetch-Site") not in (None, "same-origin"):
        raise Forbidden.of("server.site")


def _is_ours(host: str, hosts: Collection[str]) -> bool:
    parts = _HOST.fullmatch(host)
    if not parts:
        return False
    address = parts["ipv6"] or parts["ipv4"]
    if address and ANY_ADDRESS in hosts:
        return True
    return (address or parts["name"]) in (*LOOPBACK, *hosts)


def harden(response: Response) -> Response:
    """Add the headers that keep other sites and foreign scripts out."""
    policy = POLICY
    if response.mimetype == "application/pdf":  # Some browsers show it as an object in a page.
        policy += "; object-src 'self'"
    response.headers["Content-Security-Policy"] = policy
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
