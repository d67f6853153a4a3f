from playwright.sync_api import expect

from clubs.actions import seasons
from clubs.models import Season
from games.actions.access import get_access
from tests.clubs.helpers import make_club, tables_of
from tests.support.browser import check_page


def test_an_organizer_sets_up_a_season_in_under_ten_taps(site, phone):
    _club, [ada, ben, cleo] = make_club(3)
    page, taps = phone(ada), []

    def tap(control):
        taps.append(control)
        control.tap()

    def choose(group, choice):
        tap(page.get_by_role("group", name=group, exact=True).get_by_label(choice, exact=True))

    page.goto(site)
    tap(page.get_by_role("link", name="Sunday Cousins"))
    tap(page.get_by_role("link", name="Plan a season"))
    choose("Rounds", "3")
    choose("Days between rounds", "5")
    tap(page.get_by_role("switch", name="I’m playing too"))
    tap(page.get_by_role("switch", name="Weekends off"))
    tap(page.get_by_role("button", name="Open the sign-up"))
    expect(page.get_by_role("heading", name="Sign-up is open")).to_be_visible()
    season = Season.objects.get()
    assert (season.rounds, season.days_between, season.entries.count()) == (3, 5, 0)
    assert (season.room.preset, bool(season.room.weekend_zone)) == ("party", True)
    assert season.deadline, "From here it needs no more of them."

    for person in ben, cleo:
        seasons.sign_up(season.pk, person)
    page.reload()
    tap(page.get_by_role("button", name="Start now with 2 players"))
    expect(page.get_by_role("heading", name="Round 1 of 3")).to_be_visible()
    assert len(taps) < 10
    check_page(page, "season")

    [game] = tables_of(season)
    page.get_by_role("button", name="Watch").tap()
    expect(page.get_by_role("link", name="Sunday Cousins · Season 1")).to_be_attached()
    assert get_access(game.id, ada.pk).seat is None
    game.move(0, "forfeit")
    page.goto(f"{site}{game.url}dice/")
    expect(page.locator("[data-findings]")).to_contain_text("The seating was set beforehand")
    expect(page.locator("[data-findings]")).to_contain_text("Everything rolled and drawn follows")
