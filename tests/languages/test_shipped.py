"""What goes wrong only in a real language: German's soft hyphens, and French's spaces."""

from datetime import UTC, datetime

import pytest
import time_machine
from django.core import mail
from django.utils import translation

from accounts import languages
from accounts.models import Person
from games.rulesets.phrase import phrase
from games.translating import printed, stored
from notifications.sentences import keyed
from tests.api.client import ApiClient
from tests.languages.test_readers import reader
from tests.notifications.helpers import send, turn
from tests.support.people import client_for, make_guest
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def test_soft_hyphens_stay_on_our_pages(dice):
    with translation.override("de"):
        assert printed("Turnip Street") == "Rüben\N{SOFT HYPHEN}straße"
    send(turn(reader("Cleo", "de"), title=stored(phrase("{place}", place="Turnip Street"))))
    [sent] = mail.outbox
    for text in sent.subject, sent.body, sent.alternatives[0][0]:
        assert "Rübenstraße" in text

    game = Game([reader("Ada", "de"), reader("Ben", "de")])
    dice((2, 4))
    game.move(0, "roll")
    api = ApiClient(game.people[0]).client
    events = api.get(f"/api/tables/{game.id}/events", headers={"accept-language": "de"})
    assert "Rübenstraße" in events.text


def test_a_plain_email_is_punctuated_as_french_is():
    send(turn(reader("Ada", "fr"), title=keyed("The game has started.")))
    [sent] = mail.outbox
    assert sent.body.startswith("La partie a commencé · Sunday Club\n")
    assert sent.body.count("\N{NO-BREAK SPACE}: http") == 2


@pytest.mark.parametrize(("language", "shown"), [("en", "5:38 PM"), ("fr", "17:38")])
def test_the_account_page_tells_the_time_as_the_language_does(language, shown):
    with time_machine.travel(datetime(2030, 1, 8, 17, 38, tzinfo=UTC), tick=False):
        assert f" {shown} " in client_for(reader("Ada", language)).get("/account/").text


@pytest.mark.parametrize(
    ("language", "typed"),
    [("de", "„Löschen“"), ("es", "«eliminar»"), ("fr", "«\N{NO-BREAK SPACE}supprimer\u202f»")],
)
def test_the_word_that_confirms_a_deletion_may_stand_in_its_quotes(language, typed):
    guest = make_guest()
    languages.store(guest, language, is_chosen=True)
    client = client_for(guest)
    client.post("/account/delete/", {"confirmation": f"{typed} no"})
    assert Person.objects.exists()
    client.post("/account/delete/", {"confirmation": typed})
    assert not Person.objects.exists()
