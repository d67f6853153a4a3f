"""What `benchmarks.page` does in the browser."""

from itertools import chain
from statistics import median
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks.support.sample_game import SampleGame, is_busy
from tests.pages import inspection, tour
from tests.support.browser import PHONE, launch, sign_in

SLOW_LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 1_600_000 / 8,
}
CPU_SLOWDOWN = 4
_WATCH = """new MutationObserver(() => window.onlineAt ??= performance.now())
  .observe(document, { subtree: true, attributeFilter: ["data-online"] })"""
_TIMES = """() => [
  performance.getEntriesByName("first-contentful-paint")[0].startTime,
  performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd,
  window.onlineAt,
]"""

# The browser times a tap from the lifted finger to the next picture on the screen, in steps of
# 8 ms. That counts only if the button has been marked as moving by then.
_TIME_A_TAP = """() => {
  addEventListener("submit", ({ submitter }) => (window.isMarked = "moving" in submitter.dataset));
  const note = (events) => (window.tapMs ??= events.getEntriesByName("click")[0]?.duration);
  new PerformanceObserver(note).observe({ type: "event", durationThreshold: 16 });
}"""


def measure(url: str, loads: int) -> dict[str, Any]:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        game = SampleGame(6)
        visits = [_first_visit(browser, url, game) for _ in range(loads)]
        figures = {key: round(median(visit[key] for visit in visits), 2) for key in visits[0]}
        return figures | _axe(browser, url)


def _first_visit(browser: Browser, url: str, game: SampleGame) -> dict[str, float]:
    """Ready is painted, with its scripts run. Until the socket is open, the button posts a form."""
    seat = game.play_until(is_busy)
    with browser.new_context(**PHONE) as context:  # type: ignore[arg-type]
        sign_in(context, game.people[seat], url)
        page = context.new_page()
        page.add_init_script(_WATCH)
        sizes: list[float] = []
        devtools = context.new_cdp_session(page)
        devtools.on("Network.loadingFinished", lambda it: sizes.append(it["encodedDataLength"]))
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", SLOW_LINK)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        page.goto(url + game.url, wait_until="networkidle")
        page.wait_for_selector("[data-online=true]")
        painted, scripted, online = page.evaluate(_TIMES)
        figures = {
            "first_load_kb": sum(sizes) / 1000,
            "requests": len(sizes),
            "ready_s": max(painted, scripted) / 1000,
            "socket_s": online / 1000,
        }
        before = game.table.version
        page.evaluate(_TIME_A_TAP)
        page.locator(".dock [data-move] .primary").tap()
        shown = page.wait_for_function("() => window.isMarked && window.tapMs")
        figures["tap_ms"] = shown.json_value()
        page.wait_for_selector(f'.table:not([data-version="{before}"])')
    return figures


def _axe(browser: Browser, url: str) -> dict[str, Any]:
    found: dict[str, list[str]] = {}
    with browser.new_context(**PHONE, reduced_motion="reduce") as context:  # type: ignore[arg-type]
        page = context.new_page()
        for stop in chain(tour.pages(), tour.club_pages(), tour.decisions()):
            sign_in(context, stop.person, url)
            inspection.arrive(page, url + stop.path)
            found |= inspection.faults_at(page, stop)
    return {
        "axe_screens": len(found),
        "axe_violations": sum(map(len, found.values())),
        "axe_faults": {name: faults for name, faults in found.items() if faults},
    }
