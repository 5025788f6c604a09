"""The command that opens the product in a browser."""

import json
import signal
from _thread import interrupt_main
from threading import Thread
from typing import Any

import click

from paperrace.cli.parsing import JSON, option_parameters
from paperrace.options import OPTIONS, checked, wished

SERVER_OPTIONS = [name for name, option in OPTIONS.items() if option.part == "server"]


@click.command(params=[*option_parameters(SERVER_OPTIONS), JSON])
def serve(**values: Any) -> None:
    """Open paperrace in a browser. It needs no internet.

    \b
    Examples:
      paperrace serve
      paperrace serve --host 0.0.0.0 --no-browser
    """
    wishes = checked(values, SERVER_OPTIONS)
    import webbrowser

    from paperrace.web import server

    def announce(url: str) -> None:
        port = wishes.get("port")
        if port and not url.endswith(f":{port}/"):
            click.echo(f"Note: Port {port} is not free, so another is used.", err=True)
        words = f"paperrace is at {url}\nKeep this window open while you use it. Ctrl-C stops it."
        click.echo(json.dumps({"url": url}) if values["json"] else words)
        if not wished(wishes, "no_browser"):  # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    host, port = wished(wishes, "host"), wished(wishes, "port")
    stop = _stop if wished(wishes, "quit_button") else None
    server.serve(host, port, wished(wishes, "allow_host"), announce, stop)


def _stop() -> None:
    """End the server from another thread, as if the system had asked for that."""
    interrupt_main(signal.SIGTERM)
