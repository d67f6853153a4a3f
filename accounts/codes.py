"""Emailed codes. A code lives in the session, so it works only in the browser that asked for it.

allauth's own flow needs the account to exist before its address is proved. Here nothing is made,
merged or revealed until afterwards, which is what lets one form serve new and known addresses.
"""

import logging
import unicodedata
from dataclasses import asdict, dataclass
from datetime import timedelta

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.errors import UserError
from accounts.mail import compose
from accounts.models import Person
from accounts.sessions import is_recent
from accounts.throttle import Limit, Throttled, client_ip

logger = logging.getLogger(__name__)

LIFE = timedelta(minutes=30)
CODE_LENGTH = 8
# Tries are not counted in the session, where parallel requests would overwrite the count.
TRIES = Limit("5/day", "code-tries")
MAILS_FROM_IP = Limit("200/hour", "code-mails-ip")
# The lower limit stops one caller from using up the higher and locking someone out.
MAILS_FROM_IP_TO_ADDRESS = Limit("10/hour", "code-mails-pair")
MAILS_TO_ADDRESS = Limit("40/hour", "code-mails-address")


@dataclass(frozen=True)
class Challenge:
    address: str
    code: str
    sent_at: float
    next: str
    changes_address: bool
    google_id: str = ""
    """The Google account that claims the address, if the code is to prove that."""
    name: str = ""

    def is_live(self) -> bool:
        try:
            TRIES.check(self.code)
        except Throttled:
            return False
        return is_recent(self.sent_at, LIFE)


def pending(request: HttpRequest) -> Challenge | None:
    stored = request.session.get("challenge")
    return Challenge(**stored) if stored else None


def send(
    request: HttpRequest,
    address: str,
    next: str,
    *,
    changes_address: bool = False,
    google_id: str = "",
    name: str = "",
) -> None:
    """Mail a code, or raise UserError. A valid code is sent again, so a slow mail still works."""
    if settings.EMAIL_IS_DROPPED:
        raise UserError(
            _("This server cannot send mail, so there is no code. Tell whoever runs it.")
        )
    ip = client_ip(request)
    MAILS_FROM_IP_TO_ADDRESS.hit((ip, address))
    MAILS_FROM_IP.hit(ip)
    MAILS_TO_ADDRESS.hit(address)
    earlier = pending(request)
    if earlier and earlier.address == address and earlier.is_live():
        code = earlier.code
    else:
        code = get_adapter().generate_login_code()
    _mail(address, code)
    challenge = Challenge(
        address, code, timezone.now().timestamp(), next, changes_address, google_id, name
    )
    request.session["challenge"] = asdict(challenge)


def check(challenge: Challenge, typed: str) -> None:
    """Raise UserError if `typed` is not the code."""
    if not is_recent(challenge.sent_at, LIFE):
        raise UserError(_("That code has expired. Ask for a new one below."))
    if len(_letters(typed)) != CODE_LENGTH:
        raise UserError(_("The code has %(count)d letters.") % {"count": CODE_LENGTH})
    try:
        TRIES.hit(challenge.code)
    except Throttled:
        raise UserError(_("That was too many tries. Ask for a new code below.")) from None
    if not constant_time_compare(_letters(typed), _letters(challenge.code)):
        raise UserError(_("That is not the code. Check the newest one and try again."))


def spend(request: HttpRequest) -> None:
    del request.session["challenge"]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper()


def _mail(address: str, code: str) -> None:
    owner = Person.objects.filter(email=address, language_is_chosen=True).first()
    with translation.override(owner.language if owner else translation.get_language()):
        subject = _("%(code)s is your Rent Party code") % {"code": code}
        mail = compose(address, subject, "code", code=code, minutes=LIFE // timedelta(minutes=1))
    try:
        mail.send()
    except (OSError, ValueError) as error:
        # The error's text is not logged, because a mail server may repeat the address in it.
        logger.error("A sign-in code could not be mailed: %s", type(error).__name__)
        raise UserError(
            _(
                "We could not send the mail. Check the address and try again in a minute. "
                "If it keeps failing, tell whoever runs this server."
            )
        ) from error
