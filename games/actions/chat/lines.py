"""Stock lines. A message stores a line's key and values, and each reader gets their own language.

`{who}` is the message's seat, so that no name outlives its owner's account.
"""

from datetime import timedelta

import msgspec

from games.models import Message
from games.rulesets.cpu.seat import say
from games.rulesets.cpu.talk import Remark
from games.rulesets.phrase import Phrase, Typed, Value
from games.rulesets.phrase import phrase as _
from games.rulesets.registry import RULESETS
from games.table.sentences import duration
from games.translating import spoken

CPU_LINE = "cpu"

REACTIONS = {
    "clap": ("👏", _("Well played")),
    "laugh": ("😂", _("Ha ha")),
    "gasp": ("😮", _("Wow")),
    "ouch": ("😭", _("Ouch")),
    "deal": ("🤝", _("Let’s make a deal")),
    "thanks": ("❤️", _("Thank you")),
}

LINES = {
    **{key: label for key, (_emoji, label) in REACTIONS.items()},
    "webhook_set": _("{who} connected this table to a {service} channel."),
    "webhook_removed": _("{who} disconnected this table from its {service} channel."),
    "rematch": _("{who} opened a rematch."),
    "moderator_hide": _("{moderator} hid a message from {who}."),
    "moderator_show": _("{moderator} put back a message from {who}."),
    "moderator_rename": _("{moderator} gave {who} a new name."),
    "moderator_suspend": _("{moderator} suspended {who} for {length}."),
    "moderator_ban": _("{moderator} banned {who}."),
    "moderator_unbar": _("{moderator} let {who} back in."),
    "moderator_rescue": _("{moderator} made a one-time link to get {who} back into their seat."),
    "moderator_retitle": _("{moderator} renamed this table."),
    "moderator_pause": _("{moderator} paused the game. It goes on when everyone is ready."),
    "moderator_extend": _("{moderator} added {length} to the deadline."),
    "moderator_clear_strike": _("{moderator} cleared a strike for {who}."),
    "moderator_forfeit": _("{moderator} removed {who} from the game."),
    "moderator_outage": _("{moderator} declared an outage, and took back what it cost here."),
    "moderator_end": _("{moderator} ended the game."),
}


def words_of(message: Message, name: str) -> str:
    """What a message says. `name` is that of its seat."""
    if not message.key:
        return message.text
    if message.key == CPU_LINE:
        game, character, remark = (message.values[key] for key in ("game", "character", "remark"))
        return spoken(say(RULESETS[game], character, msgspec.json.decode(remark, type=Remark)))
    values: dict[str, Value] = {**message.values, "who": Typed(name)}
    if message.kind == Message.Kind.MODERATOR:
        is_playing = message.values.get("is_playing")
        values["moderator"] = _("A moderator who plays here") if is_playing else _("A moderator")
    if minutes := message.values.get("minutes"):
        values["length"] = duration(timedelta(minutes=minutes))
    return spoken(Phrase(LINES[message.key].template, values))
