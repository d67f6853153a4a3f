"""Whether two names could be taken for each other."""

import re
import unicodedata
from functools import lru_cache

from accounts.names import is_visible

# By the Latin letter that they pass for. Capitals come first, as some look unlike their lowercase.
_TWINS = {
    "a": "\u0391\u0410\u13aa\u03b1\u0430\u0251",
    "b": "\u0392\u0412\u13f4\u0432\u044c",
    "c": "\u03f9\u0421\u13df\u0441",
    "d": "\u13a0\u0501",
    "e": "\u0395\u0415\u13ac\u0435",
    "h": "\u0397\u041d\u13bb\u043d\u04bb",
    "j": "\u0408\u13ab\u0458\u03f3",
    "k": "\u039a\u041a\u13e6\u03ba\u043a",
    "l": "Ii1|\u0399\u0406\u04c0\u13de\u0131\u03b9\u0456\u04cf",
    "m": "\u039c\u041c\u13b7\u043c",
    "n": "\u039d\u03b7\u043f\u0578",
    "o": "0\u039f\u041e\u03bf\u043e\u0585",
    "p": "\u03a1\u0420\u13e2\u03c1\u0440",
    "q": "\u051a\u051b",
    "r": "\u13a1\u0433",
    "s": "\u0405\u13da\u0455",
    "t": "\u03a4\u0422\u13a2\u03c4\u0442",
    "u": "\u03c5\u057d",
    "v": "\u0474\u13d9\u03bd\u0475",
    "w": "\u051c\u13b3\u051d",
    "x": "\u03a7\u0425\u03c7\u0445",
    "y": "\u03a5\u0423\u04ae\u03b3\u0443\u04af",
    "z": "\u0396\u13c3",
}
_AS_LATIN = {ord(twin): letter for letter, twins in _TWINS.items() for twin in twins}
# Small capitals, and letters with a stroke or a hook, do not decompose. Their names tell.
_LATIN_VARIANT = re.compile(r"LATIN\b.*? ([A-Z])\b")


@lru_cache(maxsize=4096)
def skeleton(name: str) -> str:
    """Equal for names that differ only in case, accents, spacing, punctuation or alphabet."""
    folded = bare_letters(name).translate(_AS_LATIN).casefold().translate(_AS_LATIN)
    return folded.replace("rn", "m") or name


def bare_letters(name: str) -> str:
    """Without accents, spaces or punctuation."""
    return "".join(map(_plain, unicodedata.normalize("NFKD", name)))


def _plain(character: str) -> str:
    if not is_visible(character) or unicodedata.category(character).startswith("P"):
        return ""
    variant = _LATIN_VARIANT.match(unicodedata.name(character, ""))
    return variant[1] if variant else character
