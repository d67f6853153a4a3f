"""The network goes and comes back, and the browser is told of neither."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.support.proxy import Proxy
from tests.journeys.phones import go_to_table
from tests.pages import scenes


@pytest.fixture
def line(site):
    with Proxy() as proxy:
        proxy.site_port = urlsplit(site).port
        yield proxy


def test_a_table_says_that_it_is_cut_off_and_comes_back_by_itself(line, phone):
    game = scenes.crowded()
    page = go_to_table(phone(game.people[0]), line.url + game.url)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.evaluate("window.neverReloaded = true")
    notice = page.get_by_text("Offline.").first

    # With no tap to go unanswered, only an echo finds the silence this soon.
    line.set_silent(True)
    game.move(2, "mortgage", space=23)
    expect(notice).to_be_visible()
    with page.expect_response(lambda answer: answer.request.method == "HEAD"):
        line.set_silent(False)
    expect(page.locator("#mark-23.mortgaged")).to_be_visible()
    expect(notice).to_be_hidden()
    assert page.evaluate("window.neverReloaded")

    line.kill()
    page.reload()
    expect(page.get_by_role("heading", name="The town is out of reach")).to_be_visible()
    line.start()
    expect(page.locator("[data-online=true]")).to_be_visible()
