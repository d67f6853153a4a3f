"""Starts and renews a browser's session, and tells how recently it proved its address."""

from datetime import timedelta

from django.contrib import auth
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts import languages, lifecycle
from accounts.backends import LinkBackend, PersonBackend
from accounts.models import Person
from accounts.zones import browser_zone

FRESH_FOR = timedelta(minutes=15)


def signed_in(request: HttpRequest) -> Person | None:
    return request.user if isinstance(request.user, Person) else None


def start(
    request: HttpRequest, person: Person, *, proved: bool = False, by_link: bool = False
) -> None:
    """Sign this browser in. `proved` says that it has just proved the person's address."""
    person.refuse_if_barred()
    person.came_by_link = by_link
    auth.login(request, person, _path(LinkBackend if by_link else PersonBackend))
    if proved:
        request.session.cycle_key()
        request.session["proved_at"] = timezone.now().timestamp()
    if not person.language_is_chosen and (picked := languages.picked_in(request)):
        languages.store(person, picked, is_chosen=True)
    keep_up(request, person)


def is_fresh(request: HttpRequest) -> bool:
    return is_recent(request.session.get("proved_at", 0), FRESH_FOR)


def is_recent(timestamp: float, life: timedelta) -> bool:
    return timezone.now().timestamp() - timestamp < life.total_seconds()


def keep_up(request: HttpRequest, person: Person) -> None:
    """Extend the session once a day, and follow the browser when its zone or language changes."""
    session = request.session
    if not is_recent(session.get("renewed_at", 0), timedelta(days=1)):
        session["renewed_at"] = timezone.now().timestamp()
    # Only a change in this browser counts, or two browsers would keep overwriting the zone.
    if (zone := browser_zone(request)) and zone != session.get("zone"):
        session["zone"] = zone
        if not person.time_zone_is_chosen and zone != person.time_zone:
            person.time_zone = zone
            Person.objects.filter(pk=person.pk).update(time_zone=zone)
            lifecycle.availability_changed(person)
    if (language := languages.asked_for(request)) and language != session.get("language"):
        session["language"] = language
        if not person.language_is_chosen:
            languages.store(person, language, is_chosen=False)


def refuse_if_barred(request: HttpRequest) -> None:
    """A barred person's session opens nothing, but is kept: a guest has no other way back."""
    session = request.session
    if auth.SESSION_KEY not in session:
        return
    by_link = session[auth.BACKEND_SESSION_KEY] == _path(LinkBackend)
    person = (LinkBackend() if by_link else PersonBackend()).find(session[auth.SESSION_KEY])
    if person and constant_time_compare(
        session[auth.HASH_SESSION_KEY], person.get_session_auth_hash()
    ):
        person.refuse_if_barred()
    session.flush()


def _path(backend: type[PersonBackend]) -> str:
    return f"{backend.__module__}.{backend.__name__}"
