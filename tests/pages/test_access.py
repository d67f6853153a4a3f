"""Each decision and sheet of a crowded game, on a small phone, by day and by night."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.pages.scenes import SCENES, roll
from tests.support.browser import WCAG, check_layout
from tests.support.people import client_for

FAULTS = """async ([context, runOnly]) => {
  const { violations } = await axe.run(context, { runOnly, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""


def faults(page, context):
    check_layout(page)
    page.emulate_media(color_scheme="dark")
    by_night = page.evaluate(FAULTS, [context, ["color-contrast"]])
    page.emulate_media(color_scheme="light")
    return by_night + page.evaluate(FAULTS, [context, WCAG])


def test_every_decision_fits_and_passes_axe(site, phone, dice, settings):
    page, found = phone(), {}
    for scene, sheets in SCENES.items():
        game = scene(dice)
        cookie = client_for(game.people[0]).cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": site}])
        page.goto(site + game.url)
        page.wait_for_selector("[data-online=true]")
        page.evaluate(AXE_SCRIPT)

        board, dock = (page.locator(part).bounding_box() for part in (".board", ".dock"))
        assert dock["y"] + dock["height"] <= 641
        if not (game.view().winners or game.view().vote):
            assert board["y"] + board["height"] <= dock["y"], f"{scene.__name__} hides the board"
        # The 40 spaces are the same in every scene, and take most of the time.
        found[scene.__name__] = faults(page, "html" if scene is roll else {"exclude": ".space"})

        for sheet in sheets:
            page.evaluate(
                """(query) => {
                  history.replaceState(null, "", `?${query}`);
                  document.querySelector("[data-region=sheet]").replaceChildren();
                  dispatchEvent(new PopStateEvent("popstate"));
                }""",
                sheet,
            )
            page.wait_for_selector("dialog:modal #sheet-title")
            found[sheet] = faults(page, "dialog")
    assert {name: faulty for name, faulty in found.items() if faulty} == {}
