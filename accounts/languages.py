"""Which language someone reads."""

import re

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from accounts.models import Person


def is_offered(code: str | None) -> bool:
    return code in dict(settings.LANGUAGES)


def or_default(code: str | None) -> str:
    """A stored language may since have been taken off the site."""
    return code if code and is_offered(code) else str(settings.DEFAULT_LANGUAGE)


def title(code: str) -> str:
    """Its name for itself."""
    name = str(dict(settings.LANGUAGES).get(code, code))
    return name[:1].upper() + name[1:]


def picked_in(request: HttpRequest) -> str:
    """What was chosen in this browser, whoever was signed in."""
    code = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return code if is_offered(code) else ""


def asked_for(request: HttpRequest) -> str:
    """The nearest on offer to what the browser wants, such as pt-br for pt-PT. It may be none."""
    found = request.LANGUAGE_CODE
    # Django answers English when nothing matches.
    wants_english = re.search(r"\ben\b", request.headers.get("Accept-Language", ""), re.I)
    return found if found != "en" or wants_english or picked_in(request) else ""


def of_page(request: HttpRequest, person: Person | None) -> str:
    if person and person.language_is_chosen and is_offered(person.language):
        return person.language
    return asked_for(request) or or_default(person.language if person else None)


def follow_link(request: HttpRequest, owner: Person | None) -> None:
    """An email's link often opens in the mail app's own browser, which knows nobody."""
    if owner and is_offered(owner.language) and not picked_in(request):
        translation.activate(owner.language)


def store(person: Person, code: str, *, is_chosen: bool) -> None:
    if (person.language, person.language_is_chosen) != (code, is_chosen):
        person.language, person.language_is_chosen = code, is_chosen
        Person.objects.filter(pk=person.pk).update(language=code, language_is_chosen=is_chosen)
