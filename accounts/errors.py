class UserError(Exception):
    """A no that a player can read. Uncaught, PersonMiddleware shows it as a page or as JSON."""

    code = "forbidden"
    status = 403

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class Barred(UserError):
    """The person is suspended or banned; the message says why, and until when."""

    code = "barred"
