"""Where mail goes when no mail server is set."""

from django.core.mail import EmailMessage
from django.core.mail.backends import console


class EmailBackend(console.EmailBackend):
    """Prints the text alone, unencoded, so that its codes and links can be copied."""

    def write_message(self, message: EmailMessage) -> None:
        self.stream.write(
            "\n──── Mail (printed, because EMAIL_URL is not set) ────\n"
            f"To: {', '.join(message.to)}\nSubject: {message.subject}\n\n"
            f"{message.body.strip()}\n{'─' * 54}\n"
        )
