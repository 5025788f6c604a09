"""The command that opens the product in a browser."""

import json
from threading import Thread
from typing import Any

import click

from paperrace.cli.parsing import command
from paperrace.options import Options, ServeOptions


@command("serve")
def serve(_: Options, values: dict[str, Any]) -> None:
    """Open paperrace in a browser. It needs no internet.

    \b
    Examples:
      paperrace serve
      paperrace serve --host 0.0.0.0 --no-browser
    """
    own = ServeOptions.among(values)
    import webbrowser

    from paperrace.web import server

    def ready(url: str) -> None:
        if own.port and not url.endswith(f":{own.port}/"):
            click.echo(f"Note: Port {own.port} is not free, so another is used.", err=True)
        words = f"paperrace is at {url}\nKeep this window open while you use it. Ctrl-C stops it."
        click.echo(json.dumps({"url": url}) if values["json"] else words)
        if not own.no_browser:  # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    server.serve(own.host, own.settled("port"), own.allow_host, ready)
