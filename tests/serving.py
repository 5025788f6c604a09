"""`paperrace serve` in a process of its own, and plain requests to it."""

import json
import os
import subprocess
import sys
import tempfile
from base64 import b64decode
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit


class Reply(NamedTuple):
    status: int
    headers: dict
    data: bytes

    @property
    def json(self):
        return json.loads(self.data.splitlines()[-1])

    def file(self, role="output"):
        return b64decode(self.json["files"][role]["data"])


def form(values):
    """A pair of a name and bytes is an upload."""
    parts = []
    for key, value in values.items():
        name, data = value if isinstance(value, tuple) else (None, str(value).encode())
        head = f'Content-Disposition: form-data; name="{key}"' + f'; filename="{name}"' * bool(name)
        parts.append(f"--next-part\r\n{head}\r\n\r\n".encode() + data + b"\r\n")
    kind = {"Content-Type": "multipart/form-data; boundary=next-part"}
    return b"".join(parts) + b"--next-part--\r\n", kind


class Server(NamedTuple):
    url: str
    process: subprocess.Popen
    log: Path

    def connection(self):
        return closing(HTTPConnection("127.0.0.1", urlsplit(self.url).port, timeout=120))

    def get(self, path, headers=None, body=None):
        with self.connection() as connection:
            connection.request("POST" if body else "GET", path, body, headers or {})
            reply = connection.getresponse()
            return Reply(reply.status, dict(reply.headers), reply.read())

    def post(self, task, headers=None, **values):
        body, kind = form(values)
        return self.get(f"/api/{task}", kind | (headers or {}), body)


@contextmanager
def serving(*options, folder=None):
    command = [sys.executable, "-m", "paperrace", "serve", "--no-browser", "--json", "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as home,
        (log := Path(home, "log")).open("wb") as errors,
        subprocess.Popen(
            [*command, *options],
            stdout=subprocess.PIPE,
            stderr=errors,
            cwd=folder,
            env=os.environ | {"LC_ALL": "C.UTF-8"},
        ) as process,
    ):
        try:
            yield Server(json.loads(process.stdout.readline())["url"], process, log)
        finally:
            process.terminate()
