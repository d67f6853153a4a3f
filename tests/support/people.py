import json
import re
from datetime import time
from uuid import uuid4

from django.contrib.auth import get_user
from django.core import mail
from django.test import Client

from accounts import download, lifecycle
from accounts.models import Person

QUIET_NIGHTS = {"quiet_from": time(22), "quiet_until": time(8)}


def make_person(name="Ada", email=None, **fields):
    """Someone with a confirmed address: a made-up one unless given. `email=""` makes a guest.

    They have no quiet hours unless given `**QUIET_NIGHTS`, so a test passes at any time of day.
    """
    fields = {"quiet_from": time(0), "quiet_until": time(0)} | fields
    if email is None:
        email = f"player-{uuid4().hex[:8]}@example.org"
    return Person.objects.create(name=name, email=email, **fields)


def make_guest(name="Gus", **fields):
    return make_person(name, email="", **fields)


def client_for(person):
    client = Client()
    client.force_login(person)
    return client


def data_of(person):
    """What "Download my data" holds."""
    return json.loads(b"".join(download.as_json(lifecycle.export(person))))


def who(client):
    """The person that this client is signed in as, or None."""
    person = get_user(client)
    return person if person.is_authenticated else None


def code_in(text):
    return re.search(r"\b[A-Z]{4}-[A-Z]{4}\b", text)[0]


def last_code():
    return code_in(mail.outbox[-1].body)


def sign_in(client, address, next="/"):
    """Asks for a code and enters it. Returns the answer to that."""
    client.post("/sign-in/", {"email": address, "next": next})
    return client.post("/sign-in/code/", {"code": last_code()})
