"""A real server on the loopback address, and a real browser."""

import os
import shutil
from functools import cache, partial
from pathlib import Path

import pytest
from serving import serving

# The shell is Chromium's engine without its window, and takes a third less time.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
)
QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync")
LIGHT = ("--disable-gpu", "--disable-software-rasterizer")  # An emulated GPU is slow.
AXE = Path(__file__).parents[2] / ".ci" / "node_modules" / "axe-core" / "axe.min.js"


def cannot_run(reason):
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    stop(reason)


@pytest.fixture(scope="session")
def axe_source():
    if not AXE.exists():
        cannot_run("a test with axe-core: run `npm ci` in .ci")
    return AXE.read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(folder=tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    installed = (shutil.which(name) for name in BROWSERS)
    path = os.environ.get("PAPERRACE_BROWSER") or next(filter(None, installed), None)
    if not path:
        cannot_run("a browser test: install Chromium, or name it in PAPERRACE_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=(*QUIET, *LIGHT))


@pytest.fixture(scope="module")
def context_for(browser):
    """Tabs with the same settings share a cache. All that the page keeps is in its own tab."""
    return cache(partial(browser.new_context, reduced_motion="reduce"))


@pytest.fixture
def visit(context_for, server):
    """Open an address. No script may fail, break the policy, or call another site."""
    pages = []
    faults = []

    def check_console(line):
        if "status of 400" not in line.text:  # The browser logs each refusal.
            faults.append(line.text)

    def check_request(request):
        if server.url not in request.url:
            faults.append(request.url)

    def visit(path="", *, size=(1280, 800), locale="en-GB", **more):
        width, height = size
        page = context_for(locale=locale, **more).new_page()
        pages.append(page)
        page.set_viewport_size({"width": width, "height": height})
        page.on("pageerror", faults.append)
        page.on("console", check_console)
        page.on("request", check_request)
        page.goto(server.url + path)
        page.wait_for_selector(".bench:not([data-state=busy])")
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []
