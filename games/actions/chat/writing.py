"""Adding to a chat. None of this locks the table or changes its version."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.errors import UserError
from accounts.names import clean_text
from accounts.throttle import Limit, Throttled
from games.actions import broadcast
from games.actions.access import TableAccess
from games.actions.chat import nudging
from games.actions.chat.lines import REACTIONS
from games.errors import Invalid
from games.models import Chat, Message, Seat

MESSAGE_LIMIT = 500
PER_MINUTE, PER_DAY = 30, 2000
RATES = (Limit(f"{PER_MINUTE}/minute", "chat-minute"), Limit(f"{PER_DAY}/day", "chat-day"))
DOUBLE_TAP = timedelta(seconds=2)


def say(access: TableAccess, *, text: str = "", reaction: str = "") -> Message:
    """A player's message, or their quick reaction. A double tap counts once."""
    seat = access.seat
    if seat is None:
        raise UserError(_("Spectators can read the chat, but only players can write in it."))
    text = typed(text, MESSAGE_LIMIT)
    if reaction and reaction not in REACTIONS:
        raise Invalid(_("The reactions are: %(names)s.") % {"names": ", ".join(REACTIONS)})
    if bool(text) == bool(reaction):
        raise Invalid(_("Type a message, or pick a reaction."))
    _keep_pace(seat)
    words = {"person_id": seat.person_id, "text": text, "key": reaction}
    with transaction.atomic():
        chat = _locked_chat(access.table.pk)
        just_said = access.table.messages.filter(
            number=chat.last_number, at__gt=timezone.now() - DOUBLE_TAP, is_hidden=False, **words
        )
        if (message := just_said.first()) is None:
            message = _add(chat, seat=seat, **words)
            nudging.tell_mentioned(access, message)
        return message


@transaction.atomic
def announce(
    table_id: UUID,
    key: str,
    seat: Seat | None = None,
    *,
    kind: Message.Kind = Message.Kind.TABLE,
    reason: str = "",
    **values: str | int,
) -> Message:
    """A stock line with no author: a notice, or with Kind.PLAYER, a seat's own words."""
    return _add(_locked_chat(table_id), kind=kind, seat=seat, key=key, values=values, text=reason)


def typed(text: str, limit: int, field: str = "") -> str:
    try:
        return clean_text(text, limit)
    except ValidationError as error:
        raise Invalid(" ".join(error.messages), field) from error


def _keep_pace(seat: Seat) -> None:
    try:
        for rate in RATES:
            rate.hit(seat.person_id)
    except Throttled as refusal:
        limits = _("The chat takes %(minute)d messages a minute from you, and %(day)d a day.")
        refusal.message += " " + limits % {"minute": PER_MINUTE, "day": PER_DAY}
        raise


def _locked_chat(table_id: UUID) -> Chat:
    return Chat.objects.select_for_update().get_or_create(table_id=table_id)[0]


def _add(chat: Chat, **fields: Any) -> Message:
    chat.last_number += 1
    chat.save(update_fields=["last_number"])
    broadcast.chat_changed(chat.table_id)
    return Message.objects.create(table_id=chat.table_id, number=chat.last_number, **fields)
