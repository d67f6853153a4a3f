"""The errors that a player can cause at a table, with their codes and HTTP statuses."""

from django.utils.translation import gettext as _

from accounts.errors import UserError
from games.rulesets.base import RuleViolation
from games.rulesets.phrase import Names, numbered
from games.translating import spoken


class Illegal(UserError):
    code = "illegal"
    status = 409


class Stale(Illegal):
    code = "stale"


class Repeated(Illegal):
    code = "repeated"

    def __init__(self) -> None:
        super().__init__(_("That move has already been made."))


class Unconfirmed(Illegal):
    """A legal move that looks like a slip. `go_ahead` is a form that plays it anyway."""

    code = "unconfirmed"

    def __init__(self, message: str, go_ahead: str) -> None:
        super().__init__(message)
        self.go_ahead = go_ahead


def go_ahead(refusal: UserError | None) -> str:
    return refusal.go_ahead if isinstance(refusal, Unconfirmed) else ""


class Invalid(UserError):
    code = "invalid"
    status = 400


class NotFound(UserError):
    code = "not_found"
    status = 404

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("There is no such table, or you have no place at it."))


def as_user_error(violation: RuleViolation, name_of: Names = numbered) -> UserError:
    kind = {"stale": Stale, "invalid": Invalid}.get(violation.code, Illegal)
    return kind(spoken(violation.reason, name_of), violation.field)
