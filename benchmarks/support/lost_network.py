"""What `benchmarks.recovery` does in the browser."""

import time
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.support.proxy import Proxy
from tests.support.browser import PHONE, launch, sign_in
from tests.support.tables import Game

_NOTE_NOTICE = """() => {
  const [notice, start] = [document.querySelector("[data-offline]"), performance.now()];
  window.noticedAfter = null;
  const note = () => notice.hidden || (window.noticedAfter ??= (performance.now() - start) / 1000);
  window.watcher?.disconnect();
  (window.watcher = new MutationObserver(note)).observe(notice, { attributeFilter: ["hidden"] });
}"""


def measure(proxy: Proxy, losses: int, seconds: int) -> dict[str, Any]:
    with sync_playwright() as playwright, launch(playwright) as browser:
        game, context = Game(2), browser.new_context(**PHONE)
        sign_in(context, game.people[0], proxy.url)
        page = context.new_page()
        page.goto(proxy.url + game.url)
        page.wait_for_selector("[data-online=true]")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        # Each loss ends at another point between two of the page's tries.
        lengths = [seconds + number / losses for number in range(losses)]
        silent = [_silent_loss(page, proxy, game, length) for length in lengths]
        return {
            "said_cut_off_s": [noticed for noticed, _back in silent],
            "table_back_s": [back for _noticed, back in silent],
            "offline_page_gone_s": [_offline_page(page, proxy, length / 10) for length in lengths],
        }


def _silent_loss(page: Page, proxy: Proxy, game: Game, length: float) -> tuple[float | None, float]:
    """Back is showing a move that was made meanwhile, with a socket that is heard."""
    page.evaluate(_NOTE_NOTICE)
    proxy.set_silent(True)
    game.move(1, "offer", to=0, give={"cash": game.table.version})
    page.wait_for_timeout(length * 1000)
    proxy.set_silent(False)
    back = _time_until(page, f'[data-online=true][data-version="{game.table.version}"]')
    noticed = page.evaluate("window.noticedAfter")
    return noticed and round(noticed, 1), back


def _offline_page(page: Page, proxy: Proxy, length: float) -> float:
    proxy.kill()
    page.reload()
    page.get_by_text("The town is out of reach").wait_for()
    page.wait_for_timeout(length * 1000)
    proxy.start()
    return _time_until(page, "[data-online=true]")


def _time_until(page: Page, selector: str) -> float:
    start = time.monotonic()
    page.wait_for_selector(selector, timeout=60_000)
    return round(time.monotonic() - start, 1)
