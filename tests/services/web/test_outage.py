"""Open pages on a real server and `showring web`, in Chromium, through an outage."""

import signal
import time

import pytest
from playwright.sync_api import expect

from tests.services.web.exhibits import Site
from tests.system import stack

OUTAGE_SECONDS = 40
TABS = 8


def run(server, name):
    stack.showring(
        "run", "fetch", "greedy", "random", "--deals", 1, "--name", name, "--server", server.address
    )


def timed(action):
    began = time.monotonic()
    return action(), time.monotonic() - began


@pytest.mark.slow
def test_open_pages_follow_the_feed_report_an_outage_and_recover(browser, tmp_path):
    """The server is frozen, which breaks no connection. Then the pages' own process is killed.

    The pages' timers add up to less than 5 seconds. Twice that is allowed here, for a loaded machine.
    """
    port = stack.free_ports()
    site = Site(port)
    with (
        stack.server(tmp_path) as server,
        stack.Part([*stack.SHOWRING, "web", "--port", port, "--server", server.address], port=port) as web,
        browser.new_context() as context,
    ):
        web.listening()
        streams = set()
        context.on("request", lambda request: "WatchMatches" in request.url and streams.add(request.frame))
        tabs = [context.new_page() for _ in range(TABS)]
        for tab in tabs:
            tab.goto(site.url("/ladders"))
        # Under this name it may make no calls, so it asks for itself again.
        tabs[-1].goto(f"http://other.localhost:{port}/")
        expect(tabs[-1].locator("main")).to_contain_text("--server HOST:PORT")
        assert f"greedy random --server {server.address}" in site.get("/").text
        run(server, "Before")
        for tab in tabs:
            expect(tab.locator("main")).to_contain_text("FETCH")
        expect(tabs[1].locator("body")).to_have_attribute("data-fed", "")
        assert len(streams) == 1
        for tab in tabs[3:-1]:
            tab.close()
        tabs[3:-1] = []
        tabs[0].goto(site.url("/bot?name=greedy"))
        waiting = tabs.pop(2)
        banners = [tab.get_by_role("alert") for tab in tabs]

        def all_say(text):
            return timed(lambda: [expect(banner).to_contain_text(text) for banner in banners])[1]

        def all_clear():
            return timed(lambda: [expect(banner).to_be_empty() for banner in banners])[1]

        seconds, began = {}, time.monotonic()
        try:
            server.process.send_signal(signal.SIGSTOP)
            seconds["frozen"] = all_say("has not answered")
            assert waiting.goto(site.url("/tournaments/Before")).status == 503
            while time.monotonic() - began < OUTAGE_SECONDS:
                for path in "/healthz", "/matches":
                    answer, took = timed(lambda path=path: site.get(path))
                    assert answer.status == 503
                    seconds["503"] = max(seconds.get("503", 0), took)
                waiting.wait_for_timeout(2000)
            all_say("has not answered")
        finally:
            server.process.send_signal(signal.SIGCONT)
        seconds["thawed"] = all_clear()
        expect(waiting.locator("h1")).to_have_text("Before")
        assert site.get("/healthz").status == 200

        web.kill()
        seconds["killed"] = all_say("has not answered")
        run(server, "After")
        web.start()
        web.listening()
        seconds["restarted"] = all_clear()
        for tab in tabs[0], tabs[-1]:
            expect(tab.locator("main")).to_contain_text("After")
    print(seconds)
    assert max(seconds.values()) < 10, seconds
