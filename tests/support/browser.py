"""`phone(...)` opens a page in a browser of its own, at 360x640.

The test then fails on a console error or a CSP violation on any page, or on sideways scrolling in
the page that it ends on (`check_layout` looks at others). Ask for `site` or `serve` before
`phone`, so that the pages close first.
"""

import os
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.support.people import client_for

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The browser's own reports of a refusal's status, or of a server that a test has stopped.
_EXPECTED = ("the server responded with a status of 4", "net::ERR_", "WebSocket connection to")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=20_000)


def launch(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)


@pytest.fixture(scope="module")
def browser():
    """Not for the whole run: its event loop would get in the way of other tests' own."""
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def phone(browser):
    pages, problems = [], []

    def note(message):
        missing_file = (
            "/static/" in message.location.get("url", "") and "status of 404" in message.text
        )
        if message.type == "error" and (
            missing_file or not any(text in message.text for text in _EXPECTED)
        ):
            problems.append(f"{message.text} {message.location.get('url')}")

    def open_phone(person=None, **options):
        """Signed in as `person`, if given, to a `site`. Options are those of a browser context."""
        context = browser.new_context(**(PHONE | {"reduced_motion": "reduce"} | options))
        if person:
            name = settings.SESSION_COOKIE_NAME
            value = client_for(person).cookies[name].value
            context.add_cookies([{"name": name, "value": value, "url": settings.PUBLIC_URL}])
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


def check_page(page, name=""):
    """No sideways scrolling and no axe violation. With SCREENSHOTS=folder, it saves a picture."""
    page.wait_for_load_state()  # A click returns before the next page has its styles.
    if name and (folder := os.environ.get("SCREENSHOTS")):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
    check_layout(page)
    results = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
    assert results.violations_count == 0, results.generate_report()
