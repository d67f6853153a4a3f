"""An @name in the chat, and what a turn's email says of it."""

import pytest

from accounts import lifecycle
from accounts.models import Person
from games.actions import lobby
from games.actions.chat import audience, blocking, nudging
from games.actions.chat.addressing import named_in
from games.models import Message, Seat
from games.models.seat import tell_apart
from notifications import preferences
from notifications.models import Kind, Notice
from tests.social.helpers import say
from tests.support.people import client_for
from tests.support.tables import open_lobby

TOKENS = ["fox", "duck", "snail", "owl", "cat", "frog"]


@pytest.mark.parametrize(
    ("names", "text", "places"),
    [
        ("Ben;Cleo", "@ben and @CLEO!", [0, 1]),
        ("Ben;Cleo", "(@Ben) it’s @Cleo’s go", [0, 1]),
        ("Ben;Cleo", "hurry,@ Ben...", [0]),
        ("Ben;Ali", "ben@ben.org, @Benny, @all, Ben, @", []),
        ("Zoë;Søren;Straße", "@zoe? @soren, @STRASSE", [0, 1, 2]),
        ("Zoe;Işıl", "@Zoë @isil", [0, 1]),
        ("Jose;José", "@josé", [1]),
        ("Mary Jane;Ben", "@maryjane", [0]),
        ("Mary-Jane Lee;Ben", "@mary your go", [0]),
        ("Ann;Ann Marie", "@Ann Marie", [1]),
        ("Ann;Ann Marie", "@Ann, Marie is here", [0]),
        ("Ann Lee;Ann Marie", "@ann", [0, 1]),
        ("Dr. Who;Ben", "@Dr. Who: go", [0]),
        ("Dan;Dan", "@dan", [0, 1]),
        ("Dan;Dan", "@Dan (Duck) go", [1]),
        ("Dan;Dan", "@dan fox", [0]),
        ("Ольга;Νίκος", "@ольга, @ΝΙΚΟΣ", [0, 1]),
        ("太郎;花子", "ねえ\uff20太郎さん、どうぞ", [0]),
        ("राम;रमा;علي", "@रमा @علي؟", [1, 2]),
        ("🎲 Ben;Cleo🦊;🦆;...", "@ben @cleo @🦆 @...", [0, 1, 2, 3]),
    ],
)
def test_names_are_read_as_people_type_them(names, text, places):
    seats = [
        Seat(pk=place + 1, number=place, person=Person(name=name), token=TOKENS[place])
        for place, name in enumerate(names.split(";"))
    ]
    tell_apart(seats)
    assert [seat.number for seat in named_in(text, seats)] == places


def mention(game, words="look"):
    return say(game.id, game.people[1], f"@{game.people[2].name} {words}")


def test_a_mention_nudges_that_player_alone_with_its_words(game, mails):
    _other, author, reader = game.people
    mention(game, f"<b>deal?</b> says @{author.name}")
    [mail] = mails()
    assert mail.to == [reader.email]
    assert mail.subject == f"{author.name} mentioned you in the chat · Sunday Club"
    assert f"“@{reader.name} <b>deal?</b>" in mail.body
    assert "&lt;b&gt;deal?" in mail.alternatives[0].content
    assert f"{game.url}chat/" in mail.body
    assert not Notice.objects.filter(line__contains="deal?")


def test_its_notification_leaves_that_of_the_turn_alone(start, mails, add_device, service):
    game = start(preset="party")
    add_device(game.people[2])
    mention(game)
    mails()
    assert len({push.message["tag"] for push in service.received}) == len(service.received) == 2


def read_on_a_socket(game, message):
    reader = [game.people[2].pk]
    audience.mark_read(game.id, audience.Audience(game.id, reader, reader))


@pytest.mark.parametrize(
    "then",
    [
        lambda game, message: client_for(game.people[2]).get(f"{game.url}chat/"),
        read_on_a_socket,
        lambda game, message: blocking.set_muted(game.people[2], game.people[1], True),
        lambda game, message: blocking.set_blocked(game.people[2], game.people[1], True),
        lambda game, message: Message.objects.filter(pk=message.pk).update(is_hidden=True),
        lambda game, message: lifecycle.erase(game.people[1]),
        lambda game, message: preferences.choose(game.people[2], {"mail": [Kind.TURN]}),
    ],
)
def test_one_that_waits_for_the_morning_may_never_go(game, mails, then):
    mails(hours=11)
    message = mention(game)
    assert mails() == []
    assert game.people[2].notices.get(kind=Kind.MENTION).deliveries.get().status == "held"
    then(game, message)
    assert not [mail for mail in mails(hours=9) if "mentioned" in mail.body]


@pytest.mark.parametrize("avoid", [blocking.set_muted, blocking.set_blocked])
def test_someone_avoided_leaves_no_trace(game, avoid):
    avoid(game.people[2], game.people[1], True)
    mention(game)
    assert not Notice.objects.filter(kind=Kind.MENTION)


def test_past_the_limit_a_mention_is_only_a_message(game, mails):
    sent = []
    for number in range(nudging.PER_HOUR + 1):
        mention(game, str(number))
        sent.append(len(mails()))
    assert sent == [1] * nudging.PER_HOUR + [0]
    say(game.id, game.people[0], f"@{game.people[2].name}")
    assert len(mails()) == 1


def test_it_works_in_a_lobby_until_its_reader_leaves(mails):
    table = open_lobby(3)
    ada, ben, cleo = (seat.person for seat in table.seats.all())
    mails()
    say(table.pk, ada, "@ben @cleo shall we?")
    lobby.leave(table.pk, cleo)
    assert [mail.to for mail in mails() if "mentioned" in mail.subject] == [[ben.email]]


def test_a_turns_mail_counts_the_chat_that_is_unread_when_it_is_sent(game, mails, dice):
    mover, reader, other = game.people
    mails(hours=11)
    dice((4, 6))
    game.move(0, "roll")
    assert mails() == []
    for author, words in (mover, "Go"), (other, "Hm"), (reader, "Soon"), (mover, "Now"):
        say(game.id, author, words)
    [mail] = mails(hours=9)
    for body in mail.body, mail.alternatives[0].content:
        assert f"The chat has 3 unread messages, from {mover.name} and {other.name}." in body
    blocking.set_muted(reader, mover, True)
    game.move(0, "remind", to=1)
    assert f"1 unread message, from {other.name}." in mails()[0].body
    client_for(reader).get(f"{game.url}chat/")
    assert "unread" not in mails(hours=10)[0].body
