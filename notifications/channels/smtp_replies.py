"""Reads a mail server's refusal: is it about the player's mailbox, or about us? (RFC 3463)"""

import re

from notifications.channels.base import Undelivered
from notifications.models import Status

_NO_SUCH_ADDRESS = {"1.1", "1.2", "1.3", "1.6", "1.10"}
_DISABLED_OR_FULL = {"2.1", "2.2"}
_VAGUE = {"", "0.0", "1.0", "5.0"}

_ENHANCED_CODE = re.compile(r"\s*#?[45]\.(\d{1,3}\.\d{1,3})\b")
_ADDRESS = re.compile(r"\S+@\S+")
_UNKNOWN = re.compile(r"(user|recipient) unknown|(unknown|no such) (user|recipient|mailbox)")
_UNUSABLE = re.compile(r"mailbox (is )?full|unroute?able address")
_SENDER = re.compile(r"\bsender\b")


def of_recipient(code: int, reply: bytes) -> Undelivered:
    """Any refusal that is not plainly about the mailbox is taken for the relay's, and so ours."""
    detail, words = _read(reply)
    why = f"SMTP {code}{f' {code // 100}.{detail}' if detail else ''} for the recipient"
    # Many servers hold back their verdict on the sender until a recipient is named.
    if _SENDER.search(words):
        return Undelivered(Status.RETRYING, why)
    is_unknown = detail in _NO_SUCH_ADDRESS or bool(detail in _VAGUE and _UNKNOWN.search(words))
    if is_unknown and code >= 500:
        return Undelivered(Status.GONE, why)
    return Undelivered(Status.RETRYING, why, is_theirs=is_unknown or _is_unusable(detail, words))


def of_message(code: int, reply: bytes) -> Undelivered:
    """Only a verdict on the content is final: a quota or a policy may be lifted in time."""
    detail, words = _read(reply)
    why = f"SMTP {code}{f' {code // 100}.{detail}' if detail else ''} for the message"
    if code >= 500 and (detail.startswith("6.") or detail in ("2.3", "3.4")):
        return Undelivered(Status.REFUSED, why)
    is_theirs = detail in _NO_SUCH_ADDRESS or _is_unusable(detail, words)
    return Undelivered(Status.RETRYING, why, is_theirs=is_theirs and not _SENDER.search(words))


def _read(reply: bytes) -> tuple[str, str]:
    """Addresses are dropped, because a player chooses the words in theirs."""
    words = _ADDRESS.sub("", reply.decode(errors="replace").lower())
    enhanced = _ENHANCED_CODE.match(words)
    return enhanced[1] if enhanced else "", words


def _is_unusable(detail: str, words: str) -> bool:
    return detail in _DISABLED_OR_FULL or bool(detail in _VAGUE and _UNUSABLE.search(words))
