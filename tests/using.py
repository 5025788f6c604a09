"""What a teacher does on a page, and ways to look into it."""

from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def ready(page):
    page.wait_for_selector(".bench[data-state=ready]")


def go(page, screen):
    page.get_by_role("link", name=screen, exact=True).click()
    ready(page)


def options(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def paste(page, *names):
    page.get_by_label("Paste the names").fill("\n".join(names))


def undo(page):
    page.locator("#undo").get_by_role("button", name="Undo").click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pick(page, option, label):
    page.locator(f"fieldset:has([name={option}])").get_by_text(label, exact=True).click()


def saved(page, name):
    """Press a button, and return the path of the file that it downloads."""
    with page.expect_download() as download:
        press(page, name)
    path = Path(download.value.suggested_filename)
    download.value.save_as(path)
    return path


def upload(page, label, path):
    page.get_by_label(label).set_input_files(path)


def in_store(page, script):
    """Run a script that has the page's store as `store`, and return its result."""
    return page.evaluate(
        f"""async () => {{
          "use strict";
          const store = await import("./static/store/store.js");
          {script}
        }}"""
    )


# Lists controls with no name, words that are cut off, and texts that were not filled in.
UNSOUND = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  for (const details of all("details")) details.open = true;
  const nameOf = (control) =>
    control.ariaLabel || control.labels?.[0]?.textContent || control.textContent || "";
  const unnamed = all("a, button, input, select, textarea, summary")
    .filter((control) => control.checkVisibility() && !nameOf(control).trim());
  const cutOff = all("button, nav a, .segments, .head, .rest")
    .filter((box) => box.scrollWidth > box.clientWidth + 1);
  const faults = [...unnamed, ...cutOff, ...all("img:not([alt]), [role=alert]")]
    .map((element) => element.outerHTML.slice(0, 150));
  if (document.documentElement.scrollWidth > innerWidth) faults.push("too wide");
  return faults.concat(document.body.textContent.match(/undefined|\\{\\w+\\}/) ?? []);
}"""

# Lists what axe-core finds by all its usual rules, once its source has run in the page.
INACCESSIBLE = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""
