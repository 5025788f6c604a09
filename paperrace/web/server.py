"""The server behind `paperrace serve`."""

import errno
import logging
import socket
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from ipaddress import ip_address
from threading import Thread

from waitress.server import create_server

from paperrace.errors import PaperraceError
from paperrace.web import guards, limits
from paperrace.web.pool import Pool
from paperrace.web.routes import application

SPARE_THREADS = 10  # so that a refusal or a page never waits behind jobs


def serve(
    host: str,
    port: int,
    names: Sequence[str],
    ready: Callable[[str], None],
    stop: Callable[[], None] | None = None,
) -> None:
    """Run until Ctrl-C. `ready` is called with the address, and `stop` by the page's Quit."""
    with _listening(host, port) as listener, closing(Pool()) as pool:
        bound, port = listener.getsockname()[:2]
        hosts = {host, *names}
        if not ip_address(bound).is_loopback:
            computer = socket.gethostname()
            hosts |= {guards.ANY_ADDRESS, computer, f"{computer}.local"}
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(
            application(pool, {name.lower() for name in hosts}, stop),
            sockets=[listener],
            threads=len(pool.workers) + limits.WAITING + SPARE_THREADS,
            connection_limit=400,
            max_request_body_size=limits.UPLOAD_MB * 10**6,
            ident="paperrace",
        )
        Thread(target=_warm_up, args=(pool,), daemon=True).start()
        shown = socket.gethostname() if ip_address(bound).is_unspecified else host
        if ":" in shown:  # an IPv6 address
            shown = f"[{shown}]"
        with suppress(KeyboardInterrupt):
            ready(f"http://{shown}:{port}/")
            server.run()


def _warm_up(pool: Pool) -> None:
    with suppress(PaperraceError):  # The server may be stopped meanwhile.
        pool.warm_up()


def _listening(host: str, port: int) -> socket.socket:
    """Return a socket that listens on this port, or on a free one if it is taken."""
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, UnicodeError) as error:
        if port and getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
            return _listening(host, 0)
        raise PaperraceError.of("server.listen", option="host", host=host) from None
