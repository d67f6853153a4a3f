"""Playing without a mouse, and what moves, sounds and buzzes."""

import re

from playwright.sync_api import expect

from tests.journeys.phones import ANSWERS, go_to_table, is_over, offered, version
from tests.pages import scenes
from tests.support.tables import Game, open_lobby
from tests.support.waiting import until

LAPTOP = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False, "has_touch": False}
LISTEN = """
window.heard = { tones: 0, buzzes: 0, flown: [] };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { heard.tones++; start.call(this, when); };
navigator.vibrate = () => heard.buzzes++;
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, timing) {
  if (this.matches(".flying")) heard.flown.push(frames.translate.map(parseFloat));
  return animate.call(this, frames, timing);
};
"""
FOCUSED = "document.activeElement.matches('a, button') ? document.activeElement.innerText : ''"


def sit(site, phone, game, seat, **options):
    page = phone(game.people[seat], **options)
    page.add_init_script(LISTEN)
    return go_to_table(page, site + game.url)


def enter(page, name, within=25):
    """Tab to a button or a link, and press it."""
    for _ in range(within):
        if re.match(name, page.evaluate(FOCUSED).strip()):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"{within} presses of Tab do not reach {name!r}")


def test_a_whole_game_by_keyboard_is_read_aloud(site, phone, dice):
    game = Game(2)
    game.rig(cash=[1500, 100], owners={11: 0, 13: 0, 14: 0}, houses={11: 5, 13: 5, 14: 5})
    ada, ben = pages = [sit(site, phone, game, seat, **LAPTOP) for seat in (0, 1)]
    enter(ben, "The board as a list")
    expect(ben.get_by_role("dialog")).to_contain_text("Hotel, rent 750")
    ben.keyboard.press("Escape")
    expect(ben.get_by_role("link", name="The board as a list")).to_be_focused()
    for page in pages:
        page.reload()
        page.wait_for_selector("[data-online=true]")
        enter(page, "Skip to what happens next", within=3)

    dice((2, 4), (5, 6))
    while not is_over(ada):
        before = version(ada)
        page = pages[next(iter(game.view().asks))]
        labels = offered(page)
        name = next(name for name in ANSWERS if any(re.match(name, one) for one in labels))
        # Focus has stayed in the dock through every update.
        enter(page, name, within=7)
        if name == "Go bankrupt":
            expect(page.locator("#sheet-title")).to_be_focused()
            enter(page, "Declare bankruptcy")
        until(lambda was=before: was < version(ada) == version(ben) == game.table.version)

    assert game.view().winners == [0]
    spoken = ada.locator(".table [data-speaker]")
    for news in ("bought Turnip Street", "paid you 100 at Chalkboard Walk", "bankrupt"):
        expect(spoken).to_contain_text(news)
    expect(ben.locator(".table [data-speaker]")).to_contain_text("your turn to roll")


def test_rent_flies_from_payer_to_owner_in_silence(site, phone, dice):
    game = scenes.crowded()
    page = sit(site, phone, game, 0, reduced_motion="no-preference")
    game.rig(at={0: 13})
    dice((1, 2))
    page.get_by_role("button", name="Roll the dice").click()
    page.wait_for_function("() => heard.flown.length")
    start, _, end = page.evaluate("heard.flown[0]")
    for x, seat in ((start, 0), (end, 2)):
        chip = page.locator(f".player.seat-{seat}").bounding_box()
        assert chip["x"] < x < chip["x"] + chip["width"]
    assert page.evaluate("[heard.tones, heard.buzzes]") == [0, 0]


def test_the_menu_turns_sound_on_and_motion_off_for_good(site, phone, dice):
    game = Game(2)
    game.rig(owners={6: 1})
    page = sit(site, phone, game, 1, reduced_motion="no-preference")
    page.get_by_role("link", name="Menu").click()
    page.get_by_text("Sound and motion").click()
    for name, wanted in {"Sound": True, "Vibration": True, "Motion": False}.items():
        page.get_by_role("switch", name=re.compile(f"^{name}")).set_checked(wanted)
    page.goto(site + game.url)
    page.wait_for_selector("[data-online=true]")
    page.get_by_role("heading", level=1).click()
    dice((2, 4))
    game.move(0, "roll")
    page.wait_for_function("() => heard.buzzes")
    assert page.evaluate("heard.tones") > 0
    assert page.evaluate("heard.flown") == []


def test_an_invite_unfurls_with_a_picture(db, client, settings):
    page = client.get(f"/join/{open_lobby(1).code}/").text
    address = re.search(r'property="og:image" content="([^"]+)"', page)[1]
    assert address == f"{settings.PUBLIC_URL}/static/art/invite.png"
    assert (settings.ASSETS_DIR / "static/art/invite.png").read_bytes().startswith(b"\x89PNG")


def test_the_last_change_is_under_its_player_however_fast_the_moves(site, phone, dice):
    game = Game(2)
    page = sit(site, phone, game, 1)
    page.evaluate("() => { Element.prototype.animate = () => ({}); }")  # So that none runs out.
    dice((3, 3), (1, 1))
    for move in "roll", "buy", "roll", "buy":
        game.move(0, move)
        expect(page.locator(f'[data-version="{game.table.version}"]')).to_be_attached()
    page.set_viewport_size({"width": 360, "height": 560})
    dice((1, 2))
    game.move(0, "roll")
    expect(page.locator(f'[data-version="{game.table.version}"]')).to_be_attached()
    expect(page.locator(".change")).to_have_text(["-100"])
    change, player = (page.locator(it).bounding_box() for it in (".change", "#player-0"))
    assert -1 < change["y"] - (player["y"] + player["height"]) < 5


def test_a_change_to_the_last_score_stays_on_the_screen(site, phone, dice):
    game = Game(4)
    game.rig(cash={0: 500})
    page = sit(site, phone, game, 1)
    page.evaluate("() => { Element.prototype.animate = () => ({}); }")
    dice((2, 3))
    game.move(0, "roll")
    game.move(0, "buy")
    expect(page.locator(".change")).to_have_count(1)
    box = page.locator(".change").bounding_box()
    assert 300 < box["x"] < box["x"] + box["width"] <= 360
