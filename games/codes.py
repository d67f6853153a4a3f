"""Room codes: six characters that survive being read aloud, or typed on a bus."""

import secrets
import unicodedata

from django.utils.translation import gettext as _

from games.errors import Invalid

# No 0 O, 1 I L, 2 Z, 5 S, 6 G, 8 B or U V pair is left to confuse.
ALPHABET = "ACDEFHJKMNPQRTUWXY234679"
LENGTH = 6

# What Cyrillic and Greek keyboards offer for the same shapes.
_SAME_SHAPE = str.maketrans("АСЕНКМРТУХΑΕΗΚΜΝΡΤΥΧ", "ACEHKMPTYXAEHKMNPTYX")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _place in range(LENGTH))


def code_in(typed: str) -> str:
    """The code in what someone typed or pasted, be it a whole invite link."""
    text = typed[:300].rpartition("/join/")[2].partition("?")[0]
    text = unicodedata.normalize("NFKC", text).upper().translate(_SAME_SHAPE)
    return "".join(str(unicodedata.digit(char, char)) for char in text if char.isalnum())


def read_code(typed: str) -> str:
    code = code_in(typed)
    if len(code) != LENGTH:
        raise Invalid(_("A room code has %d letters and digits, such as K7M 4QX.") % LENGTH)
    return code
