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


class Forbidden(PaperraceError):
    """A request that did not come from our own page."""


def check(request: Request, hosts: Collection[str]) -> None:
    given = request.headers.get("Host", "").lower()
    found = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]|([0-9.]+)|([\w.-]+))(?::\d+)?", given)
    host = found and (found[1] or found[2] or found[3])
    if not found or not (host in (*LOOPBACK, *hosts) or (ANY_ADDRESS in hosts and not found[3])):
        raise Forbidden.of("server.host")
    if request.method not in ("GET", "HEAD"):
        origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site")
        if site not in (None, "same-origin") or (
            origin and origin.lower().partition("://")[2] != given
        ):
            raise Forbidden.of("server.site")


def harden(response: Response) -> Response:
    # Some browsers show a PDF as an object within a page of their own.
    viewer = "; object-src 'self'" * (response.mimetype == "application/pdf")
    response.headers["Content-Security-Policy"] = POLICY + viewer
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
