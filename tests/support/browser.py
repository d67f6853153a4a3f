"""`phone(...)` opens a page in a browser of its own, at 360x640.

The test then fails on a console error or a CSP violation on any page, or on sideways scrolling,
a squeezed town or a table's text under 12 px in the page that it ends on (`check_layout` looks at
others). Ask for `site` or `serve` before `phone`, so that the pages close first.
"""

import os
import re
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from django.conf import settings
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.people import client_for
from tests.support.waiting import until

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The browser's own reports of a refusal's status, or of a server that a test has stopped.
_EXPECTED = ("the server responded with a status of 4", "net::ERR_", "WebSocket connection to")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_FEATURES_OFF = [
    # Each context would start spare processes, and two for the address bar's menus.
    *("SpareRendererForSitePerProcess", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # This list replaces Playwright's, which keeps pages predictable and the browser offline.
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades"),
    *("LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PaintHolding", "PreconnectToSearch", "SuppressFullscreenFromUnfocusedView"),
    "ThirdPartyStoragePartitioning",
]
# The rest of axe's report is large, and slow to bring out of the browser.
_VIOLATIONS = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return { violations };
}"""
# A drawing scales its text, so its size on the screen is not the one that CSS gives.
_SMALL_TEXT = """(within) => [...document.querySelectorAll(`:is(${within}) *`)].flatMap((one) => {
  const hasText = [...one.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const scale = one instanceof SVGTextElement ? (one.getScreenCTM()?.a ?? 1) : 1;
  const size = parseFloat(getComputedStyle(one).fontSize) * scale;
  return hasText && size < 11.95 ? [`${one.localName}.${one.classList} ${size.toFixed(1)}`] : [];
})"""
# A terrace holds its sign, its road, and the 4 px of their outlines.
_TOWN_OVERLAP = """() => Math.max(0, ...[...document.querySelectorAll(".district")].map((one) => {
  const road = one.closest(".hill").querySelector(".mark .label");
  const [terrace, sign] = [one, one.firstElementChild].map((part) => part.offsetHeight);
  return terrace && sign + road.offsetHeight + 4 - terrace;
}))"""
_NO_SETTLING = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(":root { --settling: 0ms !important }");
  document.adoptedStyleSheets = [sheet];
}"""
_NEXT_HAS_PHONES = pytest.StashKey()

expect.set_options(timeout=20_000)


def launch(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)


def sign_in(context, person, url):
    """With no person, it only signs out."""
    context.clear_cookies()
    if person:
        cookie = client_for(person).cookies[settings.SESSION_COOKIE_NAME]
        context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": url}])


def go(page, url):
    """After `sign_in`, the page that is being left may find itself shut out, and reload."""
    try:
        page.goto(url)
    except Error as error:
        if not re.search("ERR_ABORTED|interrupted by another navigation", error.message):
            raise
        page.goto(url)


class Browsers:
    """Playwright, and each Chromium that has been asked for since it started."""

    def __init__(self):
        self._running, self._playwright, self._launched = ExitStack(), None, {}

    def start(self):
        self._playwright = self._playwright or self._running.enter_context(sync_playwright())

    def close(self):
        self._playwright, self._launched = None, {}
        self._running.close()

    def get(self, needs_permissions, back_cache=False):
        """The headless shell is the same engine for less work, but has neither of these."""
        shell = not (needs_permissions or back_cache) and shutil.which("chromium-headless-shell")
        kind = shell or shutil.which("chromium"), back_cache
        if kind not in self._launched or not self._launched[kind].is_connected():
            self._launched[kind] = self._running.enter_context(self._launch(*kind))
        return self._launched[kind]

    def _launch(self, program, back_cache):
        return self._playwright.chromium.launch(
            executable_path=program,
            args=[*_QUIET, f"--disable-features={','.join(_FEATURES_OFF)}"],
            ignore_default_args=["--disable-back-forward-cache"] if back_cache else [],
        )


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item, nextitem):
    item.config.stash[_NEXT_HAS_PHONES] = bool(nextitem) and "phone" in nextitem.fixturenames


@pytest.fixture(scope="session")
def _kept_browsers():
    with closing(Browsers()) as kept:
        yield kept


@pytest.fixture(scope="module")
def browsers(_kept_browsers, pytestconfig):
    """Kept only for a file that starts with a phone: the event loop would hinder other tests."""
    _kept_browsers.start()
    yield _kept_browsers.get
    if not pytestconfig.stash.get(_NEXT_HAS_PHONES, False):
        _kept_browsers.close()


@pytest.fixture
def phone(browsers):
    pages, problems = [], []

    def note(message):
        missing_file = (
            "/static/" in message.location.get("url", "") and "status of 404" in message.text
        )
        if message.type == "error" and (
            missing_file or not any(text in message.text for text in _EXPECTED)
        ):
            problems.append(f"{message.text} {message.location.get('url')}")

    def open_phone(person=None, *, settling=False, back_cache=False, **options):
        """Signed in as `person`, if given, to a `site`. Options are those of a browser context.

        A new control takes a click at once, unless `settling` asks for the wait that players get.
        """
        browser = browsers("permissions" in options, back_cache)
        context = browser.new_context(**(PHONE | {"reduced_motion": "reduce"} | options))
        if not settling:
            context.add_init_script(_NO_SETTLING)
        if person:
            sign_in(context, person, settings.PUBLIC_URL)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: problems.append(str(error)))
        pages.append(page)
        return page

    yield open_phone
    try:
        for page in pages:
            if not page.is_closed():
                check_layout(page)
    finally:
        for page in pages:
            page.context.close()
    assert problems == []


def check_layout(page):
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{page.url} scrolls sideways"
    small = small_text(page, ".table, .sheet, .board")
    assert not small, f"{page.url} has text under 12 px: {small}"
    until(lambda: page.evaluate(_TOWN_OVERLAP) == 0, what=f"room for the town at {page.url}")


def small_text(page, within="body"):
    return set(page.evaluate(_SMALL_TEXT, within))


def check_page(page, name=""):
    """No sideways scrolling and no axe violation. With SCREENSHOTS=folder, it saves a picture."""
    page.wait_for_load_state()  # A click returns before the next page has its styles.
    if name and (folder := os.environ.get("SCREENSHOTS")):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
    check_layout(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    results = AxeResults(page.evaluate(_VIOLATIONS, WCAG))
    assert results.violations_count == 0, results.generate_report()
