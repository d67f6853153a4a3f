"""Phrases in the reader's language, and the errors that carry them to a page or the API."""

from django.utils import translation
from django.utils.translation import gettext as _

from accounts.errors import Refused
from games.rulesets.base import Refusal
from games.rulesets.phrase import PRINTED, Names, Phrase, numbered


def spoken(phrase: Phrase, name_of: Names = numbered) -> str:
    return phrase.render(name_of, translation)


def printed(text: str) -> str:
    """A name or a line from a game's data. A phrase does this for its own values."""
    return translation.pgettext(PRINTED, text)


class Illegal(Refused):
    code = "illegal"
    status = 409


class Stale(Illegal):
    code = "stale"


class Repeated(Illegal):
    code = "repeated"


class Invalid(Refused):
    code = "invalid"
    status = 400


class NotFound(Refused):
    code = "not_found"
    status = 404

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("There is no such table, or you have no place at it."))


def refused(refusal: Refusal, name_of: Names = numbered) -> Refused:
    kind = {"stale": Stale, "invalid": Invalid}.get(refusal.code, Illegal)
    return kind(spoken(refusal.reason, name_of))
