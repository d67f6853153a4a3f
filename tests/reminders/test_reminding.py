"""What a reminder sends, and what its sender is told."""

from urllib.parse import quote

import pytest
from django.test import Client
from django.utils.html import strip_tags

from accounts.models import Person
from games.actions import orders
from games.actions.chat import blocking
from games.actions.locking import lock_table
from games.rulesets.rent_party.orders.sheet import Orders
from games.table.facts import NudgeFailed
from notifications import history, preferences, topics
from notifications.channels.mail import Mail
from notifications.channels.wording import clock_time
from tests.api.client import ApiClient
from tests.social.helpers import spectator_at
from tests.support.people import QUIET_NIGHTS, client_for, sign_in
from tests.support.tables import Game


def call(game, seat, name, to):
    return ApiClient(game.people[seat]).post(f"tables/{game.id}/moves", {"move": name, "to": to})


def outcome(game, seat=1):
    [reminder] = ApiClient(game.people[seat]).get(f"tables/{game.id}").json()["reminders"]
    return reminder["outcome"], reminder["goes_at"]


def page(game, seat, query="?sheet=remind"):
    return client_for(game.people[seat]).get(game.url + query).text


def story(game):
    events = ApiClient(spectator_at(game.id)).get(f"tables/{game.id}/events?after=1").json()
    return [sentence for event in events["events"] for sentence in event["story"]]


@pytest.mark.parametrize("room", [{}, {"preset": "party"}, {"game": "landlords"}])
def test_a_reminder_sends_the_nudge_again_and_is_in_the_story(start, mails, room):
    game = start(**room)
    slow, asker, other = game.people
    assert call(game, 1, "remind", 0).json()["reminders"][0]["outcome"] == "sending"
    [mail] = mails()
    notice = slow.notices.get(waiting=True, is_open=True)
    assert (mail.to, mail.subject) == ([slow.email], f"Reminder: {notice.title} · Sunday Club")
    assert f"{asker.name} is waiting for you. {notice.line}" in mail.body
    assert (notice.mail_path or notice.path) in mail.body
    assert f"We sent {slow.name} your reminder." in page(game, 1)
    assert (outcome(game, 1), outcome(game, 2)) == (("sent", None), (None, None))
    assert f"{asker.name} already reminded {slow.name}" in page(game, 2)
    again = call(game, 2, "remind", 0)
    assert again.status_code == 409
    assert "The next reminder can go in 6 hours." in again.json()["message"]
    assert mails() == []
    mails(hours=6)
    game.move(2, "remind", to=0)
    assert f"{other.name} is waiting for you." in mails()[0].body
    assert story(game) == [f"{one.name} reminded {slow.name}." for one in (asker, other)]


def test_it_goes_by_push_too_and_the_usual_reminder_still_comes(game, mails, add_device, service):
    add_device(game.people[0])
    game.move(1, "remind", to=0)
    mails()
    assert service.received[-1].message["body"].startswith(f"{game.people[1].name} is waiting")
    service.received.clear()
    mails(hours=20)
    assert [push.message["title"] for push in service.received] == [
        "Reminder: Your move · Sunday Club"
    ]


def test_it_waits_for_the_morning_and_says_so(game, mails):
    mails(hours=11)
    game.move(1, "remind", to=0)
    assert (mails(), outcome(game)) == ([], ("held", "2030-01-09T08:00:00Z"))
    assert 'will go at <time datetime="2030-01-09T08:00:00+00:00"' in page(game, 1)
    assert "2030-01-09T08:00" not in page(game, 2)
    assert mails(hours=8) == []
    assert len(mails(hours=1)) == 1


def test_it_wakes_nobody_even_for_a_deadline_but_goes_once_there_is_time(start, mails):
    game = start(turn_hours=12, grace=False)
    mails(hours=11)
    game.move(1, "remind", to=0)
    assert (mails(), outcome(game)) == ([], ("asleep", None))
    game.move(1, "give_time", to=0)
    assert (mails(), outcome(game)) == ([], ("held", "2030-01-09T08:00:00Z"))
    assert len(mails(hours=9)) == 1


@pytest.mark.parametrize(
    "cut_off",
    [
        lambda person, game: topics.set_muted(person, str(game.id), True),
        lambda person, game: preferences.unsubscribe(person, Mail.key),
        lambda person, game: Person.objects.filter(pk=person.pk).update(email=""),
    ],
)
def test_every_reason_for_not_reaching_someone_reads_the_same(game, mails, cut_off):
    cut_off(game.people[0], game)
    game.move(1, "remind", to=0)
    assert outcome(game) == ("unreachable", None)
    assert mails() == []
    assert f"Our nudges cannot reach {game.people[0].name}." in page(game, 1)
    assert [call(game, seat, "remind", 0).status_code for seat in (2, 1, 2)] == [200, 409, 409]


@pytest.mark.parametrize("is_paused", [False, True])
def test_a_blocked_player_sends_nothing_and_is_told_what_anyone_might_be(game, mails, is_paused):
    blocking.set_blocked(game.people[0], game.people[1], True)
    for seat in range(3) if is_paused else ():
        game.move(seat, "pause")
    mails()
    assert call(game, 1, "remind", 0).status_code == 200
    assert outcome(game) == ("unreachable", None)
    assert f"Our nudges cannot reach {game.people[0].name}." in page(game, 1)
    if not is_paused:
        game.move(2, "give_time", to=0)
    assert mails() == []
    assert call(game, 1, "remind", 0).status_code == 409
    assert "already reminded" not in page(game, 2)
    game.move(2, "remind", to=0)
    assert len(mails()) == 1


def test_the_sheet_asks_again_only_while_the_reminder_is_on_its_way(game, mails):
    game.move(1, "remind", to=0)
    assert "data-unsettled" in page(game, 1)
    mails()
    assert "data-unsettled" not in page(game, 1)


def test_a_reminder_has_the_standings_of_its_own_time(start, mails):
    game = start(game="landlords")
    game.move(1, "turn_over")
    game.move(1, "buy")
    game.move(1, "remind", to=0)
    [mail] = [mail for mail in mails() if mail.subject.startswith("Reminder")]
    assert f"3. {game.people[1].name}: 0" in mail.body


def test_and_so_has_the_one_before_a_deadline(start, mails):
    game = start(game="landlords")
    game.move(1, "turn_over")
    game.move(1, "buy")
    [mail] = [mail for mail in mails(hours=20) if mail.to == [game.people[0].email]]
    assert mail.subject.startswith("Reminder")
    assert f"3. {game.people[1].name}: 0" in mail.body


def test_a_reminder_that_fails_says_so_and_holds_no_clock(game, mails, monkeypatch):
    monkeypatch.setattr(Mail, "send", lambda self, delivery: 1 / 0)
    game.move(1, "remind", to=0)
    mails()
    assert outcome(game) == ("retrying", None)
    mails(hours=24)
    facts = [fact for it in game.table.events.all() for fact in it.read_facts(game.table.ruleset)]
    assert game.view().strikes[0] == 1
    assert NudgeFailed not in map(type, facts)


def test_a_reminder_is_dropped_with_its_decision(game, mails, dice):
    game.move(1, "remind", to=0)
    dice((4, 6))
    game.move(0, "roll")
    assert [mail.to for mail in mails()] == [[game.people[1].email]]


def test_orders_that_are_about_to_play_are_not_given_away(game, mails, dice):
    dice((4, 6))
    orders.give(game.id, game.people[0], Orders(roll=True), visiting=True)
    with lock_table(game.id) as locked:
        assert locked.engine.orders_states[0].due
    game.move(1, "remind", to=0)
    assert outcome(game) == ("sending", None)
    assert [game.people[0].email] not in [mail.to for mail in mails()]
    assert list(game.view().asks) == [1]
    assert not game.people[0].notices.filter(is_open=True, repeats=1)


def test_a_vote_and_each_day_of_a_long_pause_can_be_chased(game, mails):
    game.move(0, "pause")
    game.move(1, "pause")
    mails()
    assert "?sheet=remind" in page(game, 1, "")
    game.move(1, "remind", to=2)
    assert "asks for a pause" in mails()[0].subject
    game.move(2, "pause")
    game.move(1, "ready")
    for days, title in (1, "Ready to play on?"), (3, "Ready to play on?"), (60, "has lasted"):
        mails(days=days)
        mails(days=days)
        history.prune()
        game.move(1, "remind", to=2)
        [mail] = mails()
        assert (mail.to, title in mail.subject) == ([game.people[2].email], True)
    link = game.people[2].notices.get(waiting=True, is_open=True).mail_path
    assert "ready to play on" in Client().get(link).text


def test_more_time_moves_the_reminder_with_its_last_warning(game, mails):
    Person.objects.update(quiet_from="00:00", quiet_until="00:00")
    with lock_table(game.id) as locked:
        locked.engine.state.strikes[0] = 1
        locked.engine.begin_entry("table")
    old = game.view(0).deadline
    assert call(game, 1, "give_time", 0).status_code == 200
    assert story(game) == [f"{game.people[1].name} gave {game.people[0].name} 24 hours more."]
    assert mails(hours=35) == []
    [mail] = mails(hours=1)
    assert "Miss this turn and you forfeit the game." in mail.body
    assert (game.view(0).deadline - old).days == 1
    assert clock_time(game.view(0).deadline, game.people[0].zone) in mail.body


def test_only_a_waiting_player_has_the_link_in_the_dock(start):
    game, live = start(), Game(mode="live")
    assert ["remind-link" in page(game, seat, "") for seat in range(3)] == [False, True, True]
    assert "sheet=remind" not in client_for(spectator_at(game.id)).get(game.url).text
    assert "remind-link" in page(live, 1, "")
    page(live, 0, "")
    assert "remind-link" not in page(live, 1, "")
    assert "sheet=remind" in page(live, 1, "?sheet=menu")


def test_without_scripts_the_sheet_reminds_and_still_has_the_message(game, settings):
    client, sheet = client_for(game.people[1]), f"{game.url}?sheet=remind"
    form = {"play": '[{"move":"remind","to":0}]', "stay": "1", "key": "1"}
    shown = client.post(sheet, form, follow=True).text
    assert "Your reminder is on its way" in shown
    line = f"{game.people[0].name}, it’s your move in “Sunday Club”! 🎲"
    assert "sms:?&amp;body=" + quote(f"{line} {settings.PUBLIC_URL}{game.url}", safe="") in shown
    assert "/go/" not in shown


def test_the_shared_link_shows_a_stranger_nothing_and_leads_the_player_in(game):
    browser, version = Client(), game.table.version
    landing = browser.get(game.url, follow=True).text
    assert "Your game is waiting" in landing
    assert "Sunday Club" not in landing
    browser.post(game.url, {"play": '[{"move":"roll"}]', "decision": game.view(0).decision})
    assert game.table.version == version
    assert sign_in(browser, game.people[0].email, game.url).url == game.url


def test_the_mornings_mail_promises_no_word_of_a_move_that_it_calls_for(mails, dice):
    mails(hours=11)
    game = Game()
    Person.objects.update(**QUIET_NIGHTS)
    dice((4, 6))
    game.move(0, "roll")
    assert mails() == []
    [mail] = [mail for mail in mails(hours=9) if mail.to == [game.people[1].email]]
    assert mail.subject.startswith("Your move")
    assert "We will tell you" not in mail.body


def test_each_reads_it_as_their_own_part_in_the_log(game):
    slow, asker, _other = (person.name for person in game.people)
    game.move(1, "remind", to=0)
    game.move(1, "give_time", to=0)
    told = [
        (f"{asker} reminded you.", f"{asker} gave you 24 hours more."),
        (f"You reminded {slow}.", f"You gave {slow} 24 hours more."),
    ]
    for seat, sentences in enumerate(told):
        shown = strip_tags(page(game, seat, "?sheet=story"))
        assert [one for one in sentences if one not in shown] == []
