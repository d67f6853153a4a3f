"""Whose language each page, nudge and number is in."""

from datetime import UTC, datetime

import pytest
from django.core import mail
from django.core.cache import cache
from django.test import Client
from django.utils import translation

from accounts import formats, languages, lifecycle
from accounts.models import Person
from games.amounts import read_amount
from games.errors import Invalid
from games.pages.linking import linked
from games.rulesets.phrase import ENGLISH, Typed, Who, numbered, phrase
from games.sockets.frames import ClientState, FrameBuilder
from games.translating import spoken
from notifications import preferences, sender, topics
from notifications.models import Notice
from notifications.sentences import keyed
from tests.languages.made_up import CODE, garbled
from tests.languages.reading import latin_in
from tests.notifications.helpers import send, turn, work
from tests.pages import tour
from tests.support.people import client_for, make_guest, make_person
from tests.support.tables import Game

pytestmark = pytest.mark.usefixtures("installed")


def language_of(client, path="/preferences/", asks="en"):
    return client.get(path, headers={"accept-language": asks})["Content-Language"]


def reader(name, language=CODE):
    person = make_person(name)
    languages.store(person, language, is_chosen=True)
    return person


@pytest.mark.parametrize(
    ("asks", "gets"),
    [("pt", "pt-br"), ("pt-PT", "pt-br"), ("ja,el-CY;q=0.8", CODE), ("ja", CODE), ("en-GB", "en")],
)
def test_a_browser_gets_the_nearest_language_or_else_the_sites(client, settings, asks, gets):
    settings.DEFAULT_LANGUAGE = CODE
    assert language_of(client, asks=asks) == gets


def test_a_person_follows_their_browser_until_they_choose():
    ada = make_person("Ada")
    phone, laptop = client_for(ada), client_for(ada)
    assert language_of(phone, asks="pt") == Person.objects.get().language == "pt-br"
    phone.post("/language/", {"language": CODE})
    assert language_of(laptop) == lifecycle.export(Person.objects.get())["account"]["language"]
    assert language_of(laptop) == CODE
    phone.post("/language/", {"language": ""}, headers={"accept-language": "pt"})
    assert language_of(phone, asks="pt") == Person.objects.get().language == "pt-br"


def test_a_guests_choice_comes_along():
    guest, ada = make_guest(), make_person("Ada")
    languages.store(guest, CODE, is_chosen=True)
    lifecycle.merge(guest, ada)
    assert language_of(client_for(ada)) == CODE


def test_the_api_and_the_admin_are_in_english(settings):
    settings.DEFAULT_LANGUAGE = CODE
    assert "Send a token" in Client().get("/api/tables").text
    assert "Send" not in Client().get("/api/tables", headers={"accept-language": CODE}).text
    Person.objects.filter(pk=(ada := reader("Ada")).pk).update(is_staff=True)
    assert language_of(client_for(ada), "/admin/", CODE) == "en"


def test_each_player_is_nudged_in_the_language_that_they_have_on_sending(dice):
    game = Game([reader("Ada"), reader("Ben", "en")])
    ben = game.people[1]
    dice((4, 6))
    with translation.override(CODE):
        game.move(0, "roll")
    assert ben.notices.get(is_open=True, waiting=True).title == "Your move"
    languages.store(ben, CODE, is_chosen=True)
    cache.clear()  # Whoever has just looked at the table is not nudged.
    work()
    [sent] = [one for one in mail.outbox if one.to == [ben.email]]
    assert garbled("Your move") in sent.subject
    assert all("{" in text for text in latin_in(sent.alternatives[0][0]))  # Only its styles.
    assert latin_in(client_for(ben).get("/nudges/history/").text) == set()
    unsubscribe = f"/unsubscribe/{preferences.unsubscribe_token(ben)}"
    assert language_of(Client(), tour.ticket(game)) == language_of(Client(), unsubscribe) == CODE


def test_plain_text_and_a_sentence_since_reworded_still_go_out():
    send(turn(reader("Ada"), title="Of old", line=keyed("Once {n} for {who}", n=1200, who="Ben")))
    [sent] = mail.outbox
    assert "Of old" in sent.subject
    assert "Once 1.200 for Ben" in sent.body


def test_a_deleted_name_leaves_the_keys_too(dice):
    game = Game([reader("Ada"), reader("Zebedee"), reader("Cleo")])
    seat = [one.name for one in game.people].index("Zebedee")
    game.move(seat, "pause")
    assert "Zebedee" in str(list(Notice.objects.values("title_keys")))
    lifecycle.erase(game.people[seat])
    assert "Zebedee" not in str(list(Notice.objects.values()))


def test_a_group_has_a_language_of_its_own():
    game = Game([reader("Ada"), reader("Ben")])
    client, url = client_for(game.people[0]), f"{game.url}settings/"
    client.post(url, {"do": "connect", "webhook": "https://discord.com/api/webhooks/1/a"})
    notice = Notice(topic=str(game.id))
    assert sender._language_of(notice) == CODE
    client.post(url, {"do": "language", "language": "pt-br"})
    assert client.post(url, {"do": "language", "language": "xx"}).status_code == 403
    assert sender._language_of(notice) == topics.group_of(notice.topic)["language"] == "pt-br"


def test_a_deed_shows_the_name_that_the_others_know():
    game = Game([reader("Ada"), reader("Ben", "en")])
    for person in game.people:
        page = client_for(person).get(game.url, {"sheet": "space", "at": 6}).text
        assert "Turnip Street" in page
        assert garbled("Turnip Street") in page


def test_a_name_is_neither_translated_nor_taken_for_html():
    with translation.override(CODE):
        assert spoken([Typed("Jail"), "Jail"]) == f"Jail και {garbled('Jail')}"
    assert linked(phrase("{who}", who=Who(0, "<i>")), numbered, ENGLISH, {}) == "&lt;i&gt;"


@pytest.mark.parametrize(
    ("language", "amount", "doubtful", "names", "when"),
    [
        ("en", "1,200", "1.200", "A, B and C", "Tue, Jan 8, 3:05 PM UTC"),
        ("de", "1.200", "1,200", "A, B und C", "Di., 8. Jan., 15:05 UTC"),
        ("es", "1.200", "1,200", "A, B y C", "mar, 8 ene, 15:05 UTC"),
        ("fr", "1\u202f200", "1,200", "A, B et C", "mar. 8 janv., 15:05 UTC"),
        ("pt-br", "1.200", "1,200", "A, B e C", "ter., 8 de jan., 15:05 UTC"),
    ],
)
def test_amounts_lists_and_times_follow_the_language(language, amount, doubtful, names, when):
    with translation.override(language):
        assert (spoken(1200), formats.listed("ABC")) == (amount, names)
        assert formats.written(datetime(2030, 1, 8, 15, 5, tzinfo=UTC), "weekday time zone") == when
        for typed in amount, "1 200", "1200", "1.200,00", "R$ 1200":
            assert read_amount(typed) == 1200
        with pytest.raises(Invalid, match="1200"):
            read_amount(doubtful)


def test_the_sockets_of_one_table_each_get_their_own_language(dice):
    game = Game([reader("Ada"), reader("Ben")])
    clients = [ClientState(person, code) for person in game.people for code in ("en", CODE)]
    builder = FrameBuilder(game.table, [])
    builder.update(clients)
    dice((4, 6))
    game.move(0, "roll")
    builder.update(clients)
    for client in clients:
        html = "".join(client.regions.values())
        assert ("Jail" in html, garbled("Jail") in html) == (
            client.language == "en",
            client.language == CODE,
        )
