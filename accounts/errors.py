from django.utils.translation import gettext as _


class UserError(Exception):
    """A refusal for a player to read. If nothing catches it, PersonMiddleware shows it."""

    code = "forbidden"
    status = 403

    def __init__(self, message: str, field: str = "") -> None:
        """`field` is the name of the form's field that is at fault, if one is."""
        super().__init__(message)
        self.message, self.field = message, field


class Barred(UserError):
    """The person is suspended or banned; the message says why, and until when."""

    code = "barred"


class Gone(UserError):
    """Someone whom the request needs was deleted or merged while it ran."""

    code = "stale"
    status = 409

    def __init__(self) -> None:
        super().__init__(
            _("That account has just been deleted or joined to another, so this was not done.")
        )
