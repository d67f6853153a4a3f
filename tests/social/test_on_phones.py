from playwright.sync_api import expect

from games.actions import lobby
from games.models import Report
from games.rulesets.registry import RULESETS
from tests.social.helpers import finish, say
from tests.support.browser import check_page
from tests.support.people import make_person
from tests.support.tables import Game, open_lobby


def send(page, text):
    page.get_by_label("Your message").fill(text)
    page.get_by_role("button", name="Send").tap()


def follow(link):
    with link.page.expect_navigation():
        link.tap()


def check_admin(page, name):
    check_page(page, name)
    too_small = """(links) => links
      .filter((link) => link.offsetParent && !link.matches(".skip-to-content-link"))
      .filter((link) => link.offsetHeight < 44)
      .map((link) => link.outerHTML)"""
    assert page.locator("a").evaluate_all(too_small) == []


def test_two_phones_chat_and_a_moderator_handles_a_report(site, phone):
    table = open_lobby(2)
    ada, ben = (phone(seat.person) for seat in table.seats.all())
    for page in (ada, ben):
        page.goto(site + table.get_absolute_url())
    send(ada, "Ready when you are <b>")
    expect(ben.get_by_role("log")).to_contain_text("Ready when you are <b>")
    check_page(ben, "chat-lobby")

    lobby.start(table.pk, table.host)
    for page in (ada, ben):
        expect(page.locator("[data-online=true]")).to_be_visible()
    ben.get_by_role("link", name="Chat").tap()
    ben.get_by_role("button", name="Ha ha").tap()
    expect(ada.locator(".bubble")).to_contain_text("Ha ha")
    send(ben, "x" * 501)
    expect(ben.get_by_text("Use at most 500 characters.")).to_be_visible()
    expect(ben.get_by_label("Your message")).to_have_value("x" * 501)
    send(ben, "You play like a turnip")
    tool = ada.get_by_role("link", name="Chat")
    expect(tool).to_contain_text("2 unread")
    check_page(ada, "chat-unread")
    tool.tap()
    expect(ada.get_by_role("log")).to_contain_text("turnip")
    expect(tool).not_to_contain_text("unread")
    check_page(ada, "chat-open")

    follow(ada.get_by_role("link", name="Mute, block or report Ben").last)
    ada.get_by_label("Insults or harassment").check()
    check_page(ada, "chat-report")
    ada.get_by_role("button", name="Send the report").tap()
    expect(ada.get_by_text("A moderator will look at it.")).to_be_visible()
    follow(ada.get_by_role("link", name="Back to the table"))

    mo = phone(make_person("Mo", is_staff=True))
    mo.goto(f"{site}/admin/")
    check_admin(mo, "admin-today")
    follow(mo.get_by_role("link", name="Ben: Insults or harassment"))
    check_admin(mo, "admin-report")
    follow(mo.get_by_role("link", name="Hide the message"))
    mo.get_by_label("Reason").fill("Please keep it friendly.")
    check_admin(mo, "admin-reason")
    mo.get_by_role("button", name="Hide the message").tap()
    expect(mo.get_by_text("This report is closed.")).to_be_visible()
    assert Report.objects.get().closed_at

    expect(ben.get_by_role("log")).to_contain_text("A moderator hid a message from Ben.")
    expect(ben.get_by_role("log")).not_to_contain_text("turnip")
    expect(ada.locator(".chat-news")).to_contain_text("Please keep it friendly.")
    check_page(ada, "chat-ruling")

    for section in ("Tables", "Players", "Log", "Reports", "Health"):
        follow(mo.get_by_role("link", name=section, exact=True))
        check_admin(mo, f"admin-{section.lower()}")
    mo.goto(f"{site}/admin/games/table/{table.pk}/")
    check_admin(mo, "admin-table")


def test_the_chat_follows_with_no_request_and_catches_up_after_a_loss(site, phone):
    game = Game(2)
    ada, ben = (phone(person) for person in game.people)
    ada.goto(site + game.url)
    expect(ada.locator("[data-online=true]")).to_be_visible()
    fetched = []
    ada.on("request", lambda request: fetched.append(request.url))
    ben.goto(f"{site}{game.url}chat/")
    send(ben, "First")
    expect(ada.locator(".bubble")).to_contain_text("First")
    ada.get_by_role("link", name="Chat").tap()
    expect(ada.get_by_role("log")).to_contain_text("First")
    assert [url for url in fetched if "/t/" in url] == []
    send(ada, "Second")
    expect(ben.get_by_role("log")).to_contain_text("Second")
    check_page(ben, "chat-page")

    ada.context.set_offline(True)
    expect(ada.locator("[data-online=false]")).to_be_attached()
    send(ben, "Third")
    expect(ben.get_by_role("log")).to_contain_text("Third")
    ada.context.set_offline(False)
    expect(ada.locator(".said p[dir]")).to_have_text(["First", "Second", "Third"])


def test_the_chat_works_when_sockets_are_blocked(site, phone):
    game = Game(2)
    say(game.id, game.people[1], "Hello")
    page = phone(game.people[0])
    page.route_web_socket("**/socket*", lambda socket: socket.close())
    page.goto(site + game.url)
    page.get_by_role("link", name="Chat").tap()
    expect(page.get_by_role("log")).to_contain_text("Hello")
    send(page, "Hello to you")
    expect(page.get_by_role("log")).to_contain_text("Hello to you")


def test_a_rematch_takes_one_tap_each(site, phone):
    game = Game(2)
    finish(game)
    say(game.id, game.people[1], "Again?")
    first, second = (phone(person) for person in game.people)
    for page in (first, second):
        page.goto(site + game.url)
    first.get_by_role("button", name="Rematch").tap()
    join = second.get_by_role("button", name="Join the rematch")
    expect(join).to_be_visible()
    check_page(second, "rematch")
    follow(join)
    expect(first.get_by_role("button", name="Start with 2 players")).to_be_visible()
    follow(second.get_by_role("link", name="table settings"))
    check_page(second, "table-settings")


def test_a_chat_bubble_covers_no_score_on_the_narrowest_phone(site, phone):
    for key in RULESETS:
        game = Game(6, game=key)
        page = phone(game.people[0], viewport={"width": 320, "height": 568})
        page.goto(site + game.url)
        page.wait_for_selector("[data-online=true]")
        # A bubble is soon gone, so the page itself measures it on arrival.
        page.evaluate("""() => new MutationObserver(() => {
          const [bubble, scores] = [".bubble", ".players"]
            .map((part) => document.querySelector(part)?.getBoundingClientRect());
          if (!bubble) return;
          const isClear = bubble.bottom <= scores.top + 1 || bubble.top >= scores.bottom - 1;
          document.body.dataset.isClear = bubble.height > 0 && isClear;
        }).observe(document.querySelector("[data-chat-part=bubble]"), { childList: true })""")
        say(game.id, game.people[1], "What a long thing to say. " * 4)
        expect(page.locator("body")).to_have_attribute("data-is-clear", "true")
