import pytest

from accounts import lifecycle
from accounts.errors import UserError
from games.actions import lobby
from games.models import Intervention, Message, Report
from notifications import queues
from tests.notifications.helpers import NOON, work
from tests.social.helpers import heard, press, report, say, spectator_at, unread
from tests.support.people import client_for, data_of, make_guest, make_person
from tests.support.tables import Game, open_lobby


def about(game, other):
    return f"{game.url}players/{other.pk}/"


@pytest.mark.parametrize("action", ["mute", "block"])
def test_muting_or_blocking_hides_someone_from_you_alone_until_undone(game, action):
    me, pest, other = game.people
    say(game.id, pest, "Nyah")
    client_for(me).post(about(game, pest), {"do": action})
    assert (heard(game.id, me), unread(game.id, me), heard(game.id, other)) == ([], 0, ["Nyah"])
    client_for(me).post(about(game, pest), {"do": f"un{action}"})
    assert heard(game.id, me) == ["Nyah"]


def test_a_blocked_player_cannot_join_your_next_room(game):
    me, pest, _other = game.people
    client_for(me).post(about(game, pest), {"do": "block"})
    with pytest.raises(UserError, match="cannot join"):
        lobby.join(open_lobby([me]).pk, pest)


def test_the_page_names_nobody_who_is_not_at_the_table(game):
    browser = client_for(game.people[0])
    for person_id in (make_person().pk, game.people[0].pk, spectator_at(game.id).pk, 10**30):
        assert browser.get(f"{game.url}players/{person_id}/").status_code == 404


def test_a_report_is_mailed_to_moderators_once(
    moderator, settings, monkeypatch, time_machine, mailoutbox
):
    settings.EMAIL_IS_PRINTED = False
    monkeypatch.setattr(queues, "wake_planner", lambda: None)
    time_machine.move_to(NOON)
    game = Game()
    message = say(game.id, game.people[1], "Rude")
    browser = client_for(spectator_at(game.id))
    for _tap in range(2):
        form = {"do": "report", "ground": "abuse", "note": "Again"}
        browser.post(f"{about(game, game.people[1])}?message={message.number}", form)
    made = Report.objects.get(message=message, accused=game.people[1], note="Again")
    work()
    (mail,) = [mail for mail in mailoutbox if moderator.email in mail.to[0]]
    assert f"/admin/games/report/{made.pk}/" in mail.body


def test_a_report_with_no_ground_keeps_its_note(game):
    form = {"do": "report", "note": "A long story"}
    page = client_for(game.people[0]).post(about(game, game.people[1]), form)
    assert page.status_code == 400
    assert ("Pick what is wrong." in page.text, "A long story" in page.text) == (True, True)


def test_a_guests_record_follows_them_when_they_sign_in(engine):
    guest, other, account = make_guest(), make_person("Ben"), make_person("Gwen")
    table = open_lobby([guest, other])
    message = say(table.pk, guest, "Mine")
    report(table.pk, other, guest, message)
    press(engine, guest, "rename", name="Gussie")
    client_for(guest).get(f"{table.get_absolute_url()}chat/")
    lifecycle.merge(guest, account)
    data = data_of(account)
    assert [one["text"] for one in data["messages"]] == ["Mine"]
    assert [one["act"] for one in data["moderation"]] == ["rename"]
    assert (Report.objects.get().accused, unread(table.pk, account)) == (account, 0)


def test_a_deleted_account_leaves_no_name_or_word_behind(engine):
    leaver, other = make_person("Zebedee"), make_person("Ben")
    game = Game([leaver, other, make_person("Cleo")])
    made = report(game.id, other, leaver, say(game.id, leaver, "Zebedee was here"))
    report(game.id, leaver, other, note="Signed, Zebedee")
    press(engine, leaver, "rename", query=f"?report={made.pk}", name="Zebedee II")
    say(game.id, other, "Bye")
    lifecycle.erase(leaver)
    kept = [list(model.objects.values()) for model in (Message, Report, Intervention)]
    assert [len(rows) for rows in kept] == [2, 1, 1]
    assert "Zebedee" not in f"{kept} {heard(game.id, other)}"
