"""Use the screens in Firefox and WebKit, and save a picture of each.

Usage: xvfb-run -a -s "-screen 0 1400x1000x24" python scripts/other_browsers.py FOLDER [BROWSER ...]

BROWSER is firefox or webkit. It needs `pip install -e '.[test,browsers]'`, Debian's firefox-esr,
webkit2gtk-driver and xvfb, and geckodriver on the path.
"""

import shutil
import sys
import time
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from paperrace.product_list import PRODUCTS

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from serving import serving
from using import UNSOUND

SCREENS = [product.screen for product in PRODUCTS.values() if product.screen]
PATIENCE = 60  # seconds
# Notes each error. Printing and saving are only noted too, as their dialogs would wait for ever.
WATCH = """
  window.faults = [];
  console.warn = (error) => faults.push(String(error));
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
  window.print = () => { window.handedOver = "print" };
  HTMLAnchorElement.prototype.click = function () { window.handedOver = this.download };
"""


def program(name: str) -> str:
    """Return a program's path. Without one, Selenium would try to download it."""
    return shutil.which(name) or sys.exit(f"{name} is not on the path.")


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit() -> WebDriver:
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


BROWSERS = {"firefox": firefox, "webkit": webkit}


class Tab:
    """A browser's window on the server, and the folder for its pictures."""

    def __init__(self, driver: WebDriver, url: str, folder: Path) -> None:
        self.driver = driver
        self.url = url
        self.folder = folder

    def open(self, address: str) -> None:
        self.driver.get(self.url + address)
        self.find(".bench[data-state=ready]")
        self.driver.execute_script(WATCH)

    def until(self, expression: str) -> object:
        """Wait until an expression is true in the page, and return its value."""
        wait = WebDriverWait(self.driver, PATIENCE)
        return wait.until(lambda driver: driver.execute_script(f"return {expression}"), expression)

    def find(self, selector: str) -> WebElement:
        self.until(f"document.querySelector({selector!r}) !== null")
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def press(self, label: str) -> None:
        self.driver.execute_script("window.handedOver = null")
        self.driver.find_element(By.XPATH, f"//button[normalize-space()='{label}']").click()

    def check(self, name: str) -> None:
        """Save a picture of the screen, which must be sound and have had no error."""
        self.find(".bench[data-state=ready]")
        self.until("[...document.images].every((image) => image.complete)")
        self.until("getComputedStyle(document.querySelector('.bench'), '::before').width === '0px'")
        time.sleep(1)  # WebKit first draws a new picture roughly.
        self.driver.save_screenshot(self.folder / f"{name}.png")
        faults = self.driver.execute_script(f"return [...faults, ...({UNSOUND})()]")
        assert not faults, (name, faults)


def print_a_sheet(tab: Tab) -> None:
    tab.open("?seed=k7m2")
    tab.press("Download")
    assert str(tab.until("window.handedOver")).endswith(".pdf")
    tab.press("Print")
    is_firefox = tab.driver.name == "firefox"
    assert str(tab.until("window.handedOver")).endswith("print" if is_firefox else ".pdf")
    tab.check("printed")


def make_a_pack(tab: Tab) -> None:
    tab.open("class?seed=k7m2")
    tab.find("textarea").send_keys(Keys.ENTER.join(["Ann", "Bo", "Cy", "Di", "Ed"]))
    tab.until("document.querySelectorAll('.cards [role=button]').length === 5")
    tab.find(".bench[data-state=ready]")
    tab.find(".foot .primary").click()
    tab.find(".outcome .primary").click()
    assert str(tab.until("window.handedOver")).endswith(".pdf")
    tab.check("pack")
    tab.press("Forget this class")
    tab.press("Undo")
    tab.until("document.querySelectorAll('.cards [role=button]').length === 5")
    tab.check("undone")


def race(tab: Tab) -> None:
    tab.open("play?track=first-oval&cars=2")
    for moves in (1, 2):
        ActionChains(tab.driver).click(tab.find(".board .ring:not(.barred)")).perform()
        tab.find(f".bench[data-moves='{moves}'][data-state=ready]")
    tab.find(".pad [data-change='1,0']").click()
    tab.find(".bench[data-moves='3']")
    tab.check("race")


def draw_a_track(tab: Tab) -> None:
    tab.open("draw")
    easel = tab.find(".easel")
    across, down = easel.size["width"] * 0.35, easel.size["height"] * 0.35
    corners = [(0, 1), (0.8, 0.8), (1, 0), (0.8, -0.8), (0, -1), (-0.8, -0.8), (-1, 0), (-0.8, 0.8)]
    stroke = ActionChains(tab.driver, duration=20)
    stroke.move_to_element_with_offset(easel, -across * 0.3, down).click_and_hold()
    for x, y in corners:
        stroke.move_to_element_with_offset(easel, x * across, y * down)
    stroke.release().perform()
    tab.until(r"/Par \d/.test(document.querySelector('main').textContent)")
    tab.check("drawn")


def open_every_screen(tab: Tab) -> None:
    tab.open("?seed=k7m2")
    for lang in ("en", "ar"):
        Select(tab.find("#language")).select_by_value(lang)
        tab.find(f"html[lang={lang}]")
        for screen in sorted(SCREENS, key=lambda screen: screen.tab):  # A tab links to its others.
            tab.find(f"[data-path='{screen.path}']").send_keys(Keys.ENTER)
            tab.find(f"[data-path='{screen.path}'][aria-current=page]")
            tab.check(f"{lang}-{screen.path or 'sheet'}")


TASKS = (print_a_sheet, make_a_pack, race, draw_a_track, open_every_screen)


def failures_in(browser: str, url: str, folder: Path) -> int:
    """Do each task in a browser, print how it went, and return how many failed."""
    folder.mkdir(parents=True, exist_ok=True)
    failures = 0
    with BROWSERS[browser]() as driver:
        print(browser, driver.capabilities["browserVersion"])
        driver.set_window_size(1366, 900)
        for task in TASKS:
            try:
                task(Tab(driver, url, folder))
                print(f"  {task.__name__}: ok", flush=True)
            except (AssertionError, WebDriverException) as error:
                print(f"  {task.__name__}: FAILED {type(error).__name__} {error}", flush=True)
                driver.save_screenshot(folder / f"failed-{task.__name__}.png")
                failures += 1
    return failures


def main(folder: Path, browsers: list[str]) -> None:
    with serving() as server:
        failures = sum(failures_in(name, server.url, folder / name) for name in browsers)
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(BROWSERS):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:] or list(BROWSERS))
