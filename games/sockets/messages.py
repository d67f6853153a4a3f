"""What a page can send over its socket."""

from typing import Annotated

import msgspec
from django.utils.translation import gettext as _

from games.errors import Invalid
from games.pages.context import SHEET_LIMIT

MESSAGE_LIMIT = 16_000
QUERY_LIMIT = 990


class Message(msgspec.Struct, tag_field="do"):
    key: Annotated[str, msgspec.Meta(max_length=64)] = ""
    """Comes back in the reply's `answers`."""


class SubmitForm(Message, tag="move"):
    fields: str = ""
    """The form, encoded as it would be posted."""


class OpenSheet(Message, tag="look"):
    sheet: Annotated[str, msgspec.Meta(max_length=SHEET_LIMIT)] = ""


class Visit(Message, tag="visit"):
    """The page has come back to the foreground."""


class Ping(Message, tag="ping"):
    """The page is still in the foreground."""


class Echo(Message, tag="echo"):
    """Asks only for the reply, which shows that the line is alive."""


class FollowChat(Message, tag="chat"):
    open: bool = False
    """Whether the messages are on the screen, which counts as reading them."""


_DECODER = msgspec.json.Decoder(SubmitForm | OpenSheet | Visit | Ping | Echo | FollowChat)


def decode(data: str | bytes) -> Message:
    if len(data) > MESSAGE_LIMIT:
        raise Invalid(
            _("A message can be %(limit)d characters at most.") % {"limit": MESSAGE_LIMIT}
        )
    try:
        message: Message = _DECODER.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Invalid(_("That message could not be read. Reload the page.")) from None
    return message
