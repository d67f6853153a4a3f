from uuid import uuid4

from django.test import Client

from accounts.models import Person


def make_person(name="Ada", email=None, **fields):
    """Someone with a confirmed address: a made-up one unless given. `email=""` makes a guest."""
    if email is None:
        email = f"player-{uuid4().hex[:8]}@example.org"
    return Person.objects.create(name=name, email=email, **fields)


def make_guest(name="Gus", **fields):
    return make_person(name, email="", **fields)


def client_for(person):
    client = Client()
    client.force_login(person)
    return client
