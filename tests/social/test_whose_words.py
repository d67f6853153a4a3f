"""Who is shown, or left with, what a person typed."""

import pytest
from django.urls import reverse

from accounts import coins, lifecycle
from accounts.catalog import FREE, ITEMS, TOKENS
from accounts.guests import set_name
from games.actions import lobby, local, moderation, rematch, rooms
from games.actions.access import get_access
from games.actions.chat import blocking, writing
from games.models import Intervention, Message, Report, Table
from tests.support.local import with_coins
from tests.support.people import client_for, make_guest, make_person
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db


def offer(game, note="You fool"):
    game.move(0, "offer", to=1, give={"cash": 5}, take={}, note=note)


def test_was_this_you_moves_the_seat_and_nothing_of_the_guests_record():
    ada, ben = make_person(), make_person("Ben")
    guest = with_coins(50, make_guest(unconfirmed_email=ada.email))
    game = Game([guest, ben])
    said = writing.say(get_access(game.id, guest.pk), text="Rude")
    blocking.report(get_access(game.id, ben.pk), ben, guest, said, "abuse", "")
    client = client_for(ada)
    client.post("/sign-in/seats/", {"mine": guest.pk})
    assert (ada.seats.count(), guest.seats.count()) == (1, 0)
    assert (coins.balance(ada), ada.chat_messages.count(), ada.reports.count()) == (0, 0, 0)
    assert Report.objects.get().accused == guest
    assert "Gus" in client_for(ben).get(f"{game.url}chat/").text
    assert client.get("/sign-in/seats/").url == "/"


def test_a_seat_whose_token_stayed_with_the_guest_can_have_a_rematch():
    ada, guest = make_person(), with_coins(5000, make_guest())
    coins.buy(guest, ITEMS[bought := next(key for key in TOKENS if key not in FREE)])
    lineup = local.Lineup(players=[("", bought)], cpus=[("mabel", "easy")])
    table = local.start(guest, rooms.Room(), lineup)
    local.abandon(table.pk, guest)
    lifecycle.take_seats(guest, ada)
    assert rematch.rematch(table.pk, ada).seats.get(person=ada).token in FREE


@pytest.mark.parametrize("blocks_first", [True, False])
def test_a_blocked_players_offer_has_no_note_and_no_nudge_and_can_be_reported(blocks_first):
    game = Game(2)
    maker, reader = game.people
    client, about = client_for(reader), f"{game.url}players/{maker.pk}/"
    sheet = f"{game.url}?sheet=offer&id=1"
    if not blocks_first:
        offer(game)
        assert reader.notices.filter(kind="offer", is_open=True).exists()
        page = client.get(sheet).text
        assert ("You fool" in page, about in page) == (True, True)
    client.post(about, {"do": "block"})
    if blocks_first:
        offer(game)
    assert not reader.notices.filter(kind="offer", is_open=True).exists()
    page = client.get(sheet).text
    assert ("Reject" in page, "You fool" in page) == (True, False)
    client.post(about, {"do": "report", "ground": "abuse"})
    moderator = client_for(make_person(is_staff=True))
    assert (
        "You fool"
        in moderator.get(reverse("admin:games_report_change", args=[Report.objects.get().pk])).text
    )


def test_a_report_quotes_no_note_that_was_for_someone_else():
    game = Game(3)
    offer(game)
    access = get_access(game.id, game.people[2].pk)
    assert blocking.report(access, game.people[2], game.people[0], None, "spam", "").quoted == ""


def test_a_pause_note_is_hidden_by_a_block_and_goes_only_with_its_author():
    game = Game(4)
    game.move(0, "pause", note="At the dentist")
    blocking.set_blocked(game.people[1], game.people[0], True)
    shown = ["dentist" in client_for(one).get(game.url).text for one in game.people[1:3]]
    assert shown == [False, True]
    for seat in (1, 2, 3):
        game.move(seat, "pause")
    lifecycle.erase(game.people[3])
    assert game.table.pause_note == "At the dentist"
    lifecycle.erase(game.people[0])
    assert game.table.pause_note == ""


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("Zed", "zed’s game"),
        ("Zed", "ZedFest"),
        ("Zed", "Zed " * 9 + "Zed"),
        ("太郎", "太郎の部屋"),
    ],
)
def test_a_deleted_name_leaves_titles_even_after_a_new_name_and_leaving(name, title):
    leaver = make_person(name)
    table = open_lobby([leaver, make_person("Ben")], title=title)
    lobby.leave(table.pk, leaver)
    set_name(leaver, "Other")
    lifecycle.erase(leaver)
    left = Table.objects.get().title
    assert name.casefold() not in left.casefold()
    assert 0 < len(left) <= 40


def test_a_deleted_name_leaves_reasons_and_the_rest_of_them_stays():
    will, ben, moderator = make_person("Will"), make_person("Ben"), make_person(is_staff=True)
    game = Game([will, ben, make_person("Cleo")], title="Friday")
    moderation.suspend(moderation.Ruling(moderator, "WILL was rude"), will, 5)
    moderation.suspend(moderation.Ruling(moderator, "Insulted Will, and will again"), ben, 5)
    lifecycle.erase(will)
    ben.refresh_from_db()
    expected = {"[a former player] was rude", "Insulted [a former player], and will again"}
    assert set(Intervention.objects.values_list("reason", flat=True)) == expected
    assert set(Message.objects.filter(kind="moderator").values_list("text", flat=True)) == expected
    assert (ben.barred_reason in expected, game.table.title) == (True, "Friday")
