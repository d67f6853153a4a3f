from playwright.sync_api import expect

from tests.support.people import make_person


def test_the_last_strike_follows_the_preset_until_the_host_chooses(site, phone):
    page = phone(make_person())
    page.goto(f"{site}/new/")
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
