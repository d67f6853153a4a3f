class UserError(Exception):
    """A refusal for a player to read. If nothing catches it, PersonMiddleware shows it."""

    code = "forbidden"
    status = 403

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class Barred(UserError):
    """The person is suspended or banned; the message says why, and until when."""

    code = "barred"
