from playwright.sync_api import expect

from notifications.models import Kind
from tests.support.browser import check_page
from tests.support.people import make_person
from tests.support.tables import Game
from tests.support.waiting import until

SHARE_SHEET = "window.shared = []; navigator.share = async (what) => { shared.push(what); };"


def test_one_tap_reminds_and_shares_and_a_name_can_be_picked(site, phone):
    game = Game([make_person(name) for name in ("Zoë", "Mary Jane", "Ben")], preset="party")
    me = [person.name for person in game.people].index("Ben")
    game.move(me, "pass")
    page = phone(game.people[me], permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script(SHARE_SHEET)
    page.goto(site + game.url)
    page.wait_for_selector("[data-online=true]")
    page.get_by_role("link", name="Remind").click()
    page.get_by_role("button", name="Remind Zoë").click()
    expect(page.locator("dialog [role=status] .notice")).to_contain_text("Zoë")
    [shared] = page.evaluate("shared")
    assert shared["url"].endswith(game.url)
    assert shared["text"].startswith("Zoë, it’s market day")
    page.get_by_role("button", name="Give 24 hours more to Mary Jane").click()
    expect(page.get_by_role("button", name="Time given")).to_be_disabled()
    check_page(page, "remind")

    page.evaluate("navigator.share = undefined")
    page.get_by_role("button", name="Share", exact=True).click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"🎲 {shared['url']}")
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Chat").click()
    field, names = page.locator("#chat-text"), page.locator("[data-name]:visible")
    field.press_sequentially("Hi @zoe")
    expect(names).to_have_text(["Zoë"])
    names.tap()
    page.get_by_role("button", name="Mention a player").tap()
    expect(names).to_have_count(2)
    check_page(page, "names")
    page.get_by_role("button", name="Mary Jane").tap()
    expect(field).to_have_value("Hi @Zoë @Mary Jane ")
    expect(field).to_be_focused()
    field.press("Enter")
    for person in set(game.people) - {game.people[me]}:
        until(person.notices.filter(kind=Kind.MENTION).exists, what="a mention")
