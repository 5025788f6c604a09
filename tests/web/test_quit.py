"""The button that stops the server, which only the app's page has."""

from playwright.sync_api import expect
from serving import serving


def test_quit_asks_and_then_stops_the_server(browser):
    with serving("--quit-button") as server, browser.new_context(locale="de") as context:
        assert server.post("quit", {"Sec-Fetch-Site": "cross-site"}).status == 403
        page = context.new_page()
        page.goto(server.url)
        button = page.get_by_role("button", name="Beenden")
        page.once("dialog", lambda dialog: dialog.dismiss())
        button.click()
        page.once("dialog", lambda dialog: dialog.accept())
        button.click()
        expect(page.locator("h1")).to_have_text("paperrace ist beendet")
        assert (server.process.wait(60), server.log.read_text()) == (0, "")


def test_no_visitor_can_stop_a_plain_server(server):
    assert server.post("quit").status == 400
    assert server.get("/api/start").json["can_quit"] is False
