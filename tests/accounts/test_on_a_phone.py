from playwright.sync_api import expect

from accounts.models import Person
from tests.support.browser import check_page
from tests.support.people import last_code
from tests.support.tables import open_lobby


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def see(page, heading, picture):
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    check_page(page, picture)


def test_a_guest_loses_their_cookies_gets_the_seat_back_and_moves_to_another_browser(site, phone):
    table = open_lobby(1)
    lobby = site + table.get_absolute_url()
    page = phone(timezone_id="Asia/Tokyo")
    page.goto(table.invite_url)
    page.get_by_role("textbox").fill("Gus")
    tap(page, "Sit down")
    page.get_by_label("Add your email").fill("Gus@Example.org")
    tap(page, "Get a code")
    see(page, "Check your mail", "sign-in-code")

    page.context.clear_cookies()
    page.goto(table.invite_url)
    page.get_by_role("link", name="Get my seat back").click()
    see(page, "Come on in", "sign-in")
    page.get_by_label("Email address").fill("gus@example.org")
    tap(page, "Email me a code")
    see(page, "Check your mail", "sign-in-code")
    page.get_by_label("Your code").fill(last_code().lower())
    page.get_by_role("button", name="Continue").dblclick()
    see(page, "Was this you?", "claim-seats")
    tap(page, "Yes, get my seats back")
    expect(page).to_have_url(lobby)
    gus = Person.objects.get(email="gus@example.org")
    assert (gus.name, gus.time_zone) == ("Gus", "Asia/Tokyo")
    assert gus.seats.get().table == table

    page.goto(f"{site}/account/")
    page.get_by_text("Show the link and QR code").click()
    see(page, "Your account", "account")
    other = phone(color_scheme="dark")
    other.goto(page.locator("#private-link code").inner_text())
    see(other, "Are you Gus?", "private-link")
    tap(other, "Continue as Gus")
    expect(other).to_have_url(f"{site}/")
    other.goto(lobby)
    expect(other).to_have_url(lobby)
