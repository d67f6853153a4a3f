import pytest
from playwright.sync_api import expect

from tests.support.people import client_for, make_person


def test_the_last_strike_follows_the_preset_until_the_host_chooses(site, phone):
    page = phone(make_person())
    page.goto(f"{site}/new/")
    page.get_by_text("More options").click()
    stand_in, forfeit = (
        page.get_by_label("A stand-in takes over"),
        page.get_by_label("They forfeit"),
    )
    expect(stand_in).to_be_checked()
    page.check("[name=preset][value=quick]")
    expect(forfeit).to_be_checked()
    stand_in.check()
    page.check("[name=preset][value=tournament]")
    expect(forfeit).to_be_checked()
    expect(stand_in).to_be_disabled()
    page.check("[name=preset][value=official]")
    expect(stand_in).to_be_checked()


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("chosen", "is_open"),
    [
        ({"last_strike": "stand_in"}, False),
        ({"last_strike": "forfeit"}, True),
        ({"weekends_off": "on"}, True),
    ],
)
def test_a_refused_form_unfolds_the_options_that_were_changed(chosen, is_open):
    page = client_for(make_person()).post("/new/", {"pace": "7", "preset": "party", **chosen}).text
    assert ('<details class="card" open>' in page) == is_open
