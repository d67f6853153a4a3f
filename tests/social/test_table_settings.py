import pytest

from notifications import topics
from tests.social.helpers import heard, spectator_at
from tests.support.people import client_for
from tests.support.tables import open_lobby

HOOK = "https://hooks.slack.com/services/T1/B1/hush"


def test_any_player_connects_or_removes_the_channel_and_the_table_is_told(db):
    table = open_lobby(2)
    ada, ben = (seat.person for seat in table.seats.all())
    url = f"{table.get_absolute_url()}settings/"
    page = client_for(ben).post(url, {"do": "connect", "webhook": f" {HOOK}\n"}, follow=True)
    table.refresh_from_db()
    assert (table.tells_group, "A Slack channel hears" in page.text) == (True, True)
    assert "hush" not in page.text
    client_for(ada).post(url, {"do": "disconnect"})
    table.refresh_from_db()
    assert (table.tells_group, topics.webhook_for(str(table.pk))) == (False, None)
    assert heard(table.pk, ada) == [
        "Ben connected this table to a Slack channel.",
        "Ada disconnected this table from its Slack channel.",
    ]


@pytest.mark.parametrize("typed", ["", "hush", "https://[hush", f"{HOOK}\0", HOOK + "x" * 600])
def test_a_bad_address_is_refused_and_not_shown_back(game, typed):
    form = {"do": "connect", "webhook": typed}
    page = client_for(game.people[0]).post(f"{game.url}settings/", form)
    assert (page.status_code, 'role="alert"' in page.text) == (400, True)
    assert "hush" not in page.text
    assert not game.table.tells_group


def test_a_spectator_is_counted_and_gets_neither_the_link_nor_the_channel(game):
    url, watching = f"{game.url}settings/", client_for(spectator_at(game.id))
    mine = client_for(game.people[0]).get(url).text
    assert ("1 person is watching" in mine, game.table.watch_key in mine) == (True, True)
    assert game.table.watch_key not in watching.get(url).text
    assert watching.post(url, {"do": "connect", "webhook": HOOK}).status_code == 403


def test_a_player_mutes_the_tables_nudges_for_themselves(game):
    browser = client_for(game.people[0])
    browser.post(f"{game.url}settings/", {"do": "mute"})
    assert [topics.is_muted(one, str(game.id)) for one in game.people] == [True, False, False]
    browser.post(f"{game.url}settings/", {"do": "unmute"})
    assert not topics.is_muted(game.people[0], str(game.id))
