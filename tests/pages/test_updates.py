"""Another player moves while something is half filled in, and none of it changes."""

import re
from functools import partial

from playwright.sync_api import expect

from games.actions import lobby
from games.models.sql import seats_at
from tests.journeys.phones import button, go_to_table
from tests.landlords import tables as landlords
from tests.pages import scenes
from tests.social.helpers import say
from tests.support.browser import check_page, sign_in
from tests.support.local import LocalGame
from tests.support.people import make_person
from tests.support.tables import Game, open_lobby
from tests.support.waiting import until

# Gives every control something other than what it came with, and stops in the middle of a text.
_FILL = """(part) => {
  for (const fold of part.querySelectorAll("details")) fold.open = true;
  const fields = [...part.querySelectorAll("input:not([type=hidden], :disabled), select")];
  for (const [number, field] of fields.entries()) {
    if (field.options) field.selectedIndex = field.options.length - 1;
    else if (field.type === "checkbox") field.checked = number % 2;
    else if (field.type === "radio") field.checked = true;
    else if (field.type === "range") field.stepUp();
    else field.value = field.type === "date" ? "2031-02-03" : `${10 + number}`;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const last = fields.findLast((field) => field.type === "text");
  last.focus();
  last.setSelectionRange(1, 1);
}"""
_ENTERED = """(part) => ({
  fields: [...part.querySelectorAll("input:not([type=hidden]), select")]
    .filter((field) => (/checkbox|radio/.test(field.type) ? field.checked : field.value))
    .map((field) => [field.name, field.value, field.closest("label")?.innerText.match(/\\w+/)[0]]),
  open: part.querySelectorAll("details[open]").length,
  caret: [document.activeElement.name, document.activeElement.selectionStart],
})"""


def sit(page, site, game, sheet=""):
    """One browser serves for every table, since a new one costs more than a scene does."""
    sign_in(page.context, game.people[0], site)
    go_to_table(page, f"{site}{game.url}?{sheet}")
    return page.locator("dialog[open]" if sheet else ".dock")


def while_half_filled(part, game, move, shown):
    part.evaluate(_FILL)
    before = part.evaluate(_ENTERED)
    move()
    expect(part.page.locator(f"[data-version='{game.table.version}']")).to_be_attached()
    expect(part).to_contain_text(shown)
    assert before["fields"]
    assert part.evaluate(_ENTERED) == before


def outlives(sheet, *ways_out_and_back):
    before = sheet.evaluate(_ENTERED)["fields"]
    for way in ways_out_and_back:
        way()
        until(lambda: sheet.evaluate(_ENTERED)["fields"] == before)


def offering(game, **terms):
    return lambda: game.move(1, "offer", to=0, **terms)


def test_no_form_of_either_game_changes_under_another_players_move(site, phone, dice, later):
    """`later` stops the time, so that no live clock runs out on a slow machine."""
    page, bucks, rent = phone(), {"give": {"cash": 5}}, [{"clause": "give", "by": 1, "rent": 1}]
    for scene, terms in [
        (lambda: scenes.sealed_bid(dice), bucks),
        (scenes.party, bucks),
        (landlords.bid, {"clauses": rent}),
        (landlords.lobby, {"clauses": rent}),
    ]:
        game = scene()
        while_half_filled(sit(page, site, game), game, offering(game, **terms), "’s offer")

    # The leader of an auction has no decision, until they are outbid.
    game = scenes.open_bid(dice)
    game.move(0, "bid", bids={6: 90})
    outbid = partial(game.move, 1, "bid", bids={6: 95})
    while_half_filled(sit(page, site, game), game, outbid, "Bid 96")

    game = scenes.estate(dice)

    def trade(by, to, **terms):
        game.move(by, "offer", to=to, **terms)
        game.move(to, "accept", by=by)

    sheet = sit(page, site, game, "sheet=estate")
    while_half_filled(sheet, game, lambda: trade(1, 0, **bucks), "1,245")
    outlives(sheet, page.reload)

    def end_auction():
        for seat in list(game.view().asks):
            game.move(seat, "pass")

    # The player's own decision changes under these two, which do not belong to it.
    sheet = sit(page, site, game, "sheet=pause")
    while_half_filled(sheet, game, end_auction, "Ask for a pause")
    sheet = sit(page, site, game, "sheet=draft&to=2")
    while_half_filled(sheet, game, lambda: trade(1, 2, give={"deeds": [15]}), "Trade with")
    ticked = {one.get_attribute("value") for one in sheet.locator(":checked").all()}
    [deed] = ticked & {"23", "24"}
    game.move(2, "mortgage", space=int(deed))
    expect(sheet.get_by_role("alert")).to_contain_text("has been mortgaged since you chose it")
    trade(2, 1, give={"deeds": [int(deed)]})
    expect(sheet.locator(f"#take-{deed}")).to_contain_text("No longer")
    check_page(page, "draft-gone")
    sheet.locator(f"#take-{deed}").click()
    expect(sheet.get_by_role("alert").filter(visible=True)).to_have_count(0)
    expect(sheet.locator(f"#take-{deed} input")).to_be_disabled()
    check_page(page, "draft-switched-off")
    button(page, "Review").click()
    expect(button(page, "Send the offer")).to_be_visible()
    spend = {"cash": game.view().game.cash[2]}
    while_half_filled(sheet, game, lambda: trade(2, 1, give=spend), "has only 0 in cash")
    expect(button(page, "Send the offer")).to_be_disabled()
    note = sheet.locator("#offer-note").input_value()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Trade").click()
    sheet.locator("a[href$='draft&to=2']").click()
    expect(sheet.get_by_role("alert").first).to_contain_text("has only 0 in cash")
    sheet.get_by_label("Bucks you get").fill("")
    button(page, "Review").click()
    expect(sheet.locator("#offer-note")).to_have_value(note)
    button(page, "Send the offer").click()
    expect(sheet).to_have_count(0)
    assert not page.evaluate("Object.keys(sessionStorage).some((key) => key.includes(' offer '))")

    game = landlords.council()
    sheet = sit(page, site, game, "sheet=council")
    while_half_filled(sheet, game, lambda: trade(1, 0, clauses=rent), "up to 24 in all")

    def look_at_the_street():
        page.keyboard.press("Escape")
        expect(page).not_to_have_url(re.compile("sheet"))
        page.get_by_role("link", name="Bid and pledge").click()

    outlives(sheet, look_at_the_street)
    sheet = sit(page, site, game, "sheet=draft&to=1")
    theirs = min(key for key, at in game.view().game.owners.items() if at == 2)
    home = [{"clause": "give", "by": 2, "properties": [theirs]}]
    tiles = sheet.locator(".plot").count()

    def partner_gains():
        trade(2, 1, clauses=home)
        expect(sheet.locator(".plot")).to_have_count(tiles + 1)

    while_half_filled(sheet, game, partner_gains, "A deal with")
    entered = sheet.evaluate(_ENTERED)["fields"]
    assert {"nay", "fails"} <= {value for _name, value, _label in entered}
    page.reload()
    expect(sheet.get_by_label("The outcome").first).to_have_value("fails")
    assert sheet.evaluate(_ENTERED)["fields"] == entered

    sit(page, site, game)
    mine = {"clause": "give", "by": 0, "properties": ["family_home-1"]}
    game.move(
        1, "offer", to=0, clauses=[mine, {"clause": "word", "by": 1, "stake": 1}], note="Cake"
    )
    page.locator("#offers").click()
    expect(page).to_have_url(re.compile("private"))
    game.move(0, "play_action", card="handy_cousin", property="family_home-1")
    expect(sheet).to_contain_text("Family Home #1 has changed")
    check_page(page, "landlords-offer")
    for name in ("Counter", "Read it back"):
        button(page, name).click()
    expect(sheet.locator("#note")).to_have_value("Cake")
    while_half_filled(sheet, game, lambda: trade(2, 1, clauses=[rent[0]]), "Sending this replaces")


def test_an_amount_typed_by_one_bidder_is_not_left_for_the_next(site, phone, dice, later):
    game = LocalGame(3)
    game.take(0)
    dice((2, 4))
    game.move(0, "roll")
    game.move(0, "decline")
    page = go_to_table(phone(game.owner), site + game.url)
    bidder = page.locator(".bidding bdi").inner_text()
    page.get_by_label("Your bid").fill("77")
    button(page, "Pass$").click()
    expect(page.locator(".bidding bdi")).not_to_have_text(bidder)
    expect(page.get_by_label("Your bid")).to_have_value("")


def test_a_lobby_keeps_its_question_and_a_half_typed_message(site, phone):
    table = open_lobby(3)
    host, first, second = (seat.person for seat in seats_at(table))
    page = phone(host)
    page.goto(site + table.get_absolute_url())
    page.locator("summary", has_text=f"Remove {second.name}").click()
    page.get_by_label("Your message").fill("Is anyo")
    say(table.pk, first, "Got to go")
    expect(page.get_by_role("log")).to_contain_text("Got to go")
    lobby.leave(table.pk, first)
    lobby.join(table.pk, make_person("Wes"))
    expect(page.locator(".seated")).to_contain_text("Wes")
    expect(page.get_by_text(re.compile(r"Remove \w+\?")).filter(visible=True)).to_have_text(
        f"Remove {second.name}?"
    )
    expect(page.get_by_label("Your message")).to_be_focused()
    expect(page.get_by_label("Your message")).to_have_value("Is anyo")
    check_page(page, "lobby-remove")
    button(page, "Yes, remove them").click()
    expect(page.locator(".seated")).not_to_contain_text(second.name)


def test_without_sockets_a_draft_is_followed_and_outlives_back_and_a_refusal(site, phone):
    game = Game(2, game="landlords")
    page = phone(game.people[0])
    page.route_web_socket(re.compile("socket"), lambda socket: socket.close())
    page.goto(f"{site}{game.url}?sheet=draft&to=1")
    sheet = page.locator("dialog[open]")
    sheet.get_by_text("You promise to").click()
    stake = sheet.get_by_label("The stake").first
    stake.fill("9000")
    expect(sheet.get_by_role("alert").first).to_contain_text("8,990 short")
    stake.fill("0")
    button(page, "Read it back").click()
    button(page, "Send the offer").click()
    expect(sheet).to_contain_text("Write down what is promised")
    page.evaluate("history.go(-2)")
    expect(stake).to_have_value("0")
