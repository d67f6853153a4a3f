"""Axe over a page and its sheets, by day and by night."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browser import WCAG, check_layout, go

_FAULTS = """async ([context, runOnly]) => {
  const { violations } = await axe.run(context, { runOnly, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""
_OPEN_SHEET = """(query) => {
  history.replaceState(null, "", `?${query}`);
  document.querySelector("[data-region=sheet]").replaceChildren();
  dispatchEvent(new PopStateEvent("popstate"));
}"""


def arrive(page, url):
    go(page, url)
    if page.locator(".table[data-socket]").count():
        page.wait_for_selector("[data-online=true]")


def faults_at(page, stop):
    """By the name of each screen."""
    page.evaluate(AXE_SCRIPT)
    # The 40 spaces are the same in every scene, and take most of the time.
    found = {stop.name: _faults(page, "html" if stop.name == "roll" else {"exclude": ".space"})}
    for sheet in stop.sheets:
        page.evaluate(_OPEN_SHEET, sheet)
        page.wait_for_selector("dialog:modal #sheet-title")
        found[f"{stop.name}, {sheet}"] = _faults(page, "dialog")
    return found


def _faults(page, context):
    """Only colors change at night."""
    check_layout(page)
    page.emulate_media(color_scheme="dark")
    by_night = page.evaluate(_FAULTS, [context, ["color-contrast", "link-in-text-block"]])
    page.emulate_media(color_scheme="light")
    return by_night + page.evaluate(_FAULTS, [context, WCAG])
