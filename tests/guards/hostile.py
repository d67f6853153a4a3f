"""Values that a form, a query or a JSON body should survive."""

import os

from hypothesis import settings
from hypothesis import strategies as st

NUMBERS = [0, 1, 2, -1, 6, 40, 2**31, 2**63, -(2**63) - 1, 10**40]
TEXTS = [
    *map(str, NUMBERS),
    *["", " ", "\0", "a\0b", "\r\nBcc: x", "\u202e", "<b>", "{0}{x}%s%(x)d", "../..", "//", "["],
    *["²", "٣", "１２", "1,200", "1.5", "1e9", "NaN", "9" * 5000, "x" * 3000, "e" + "\u0301" * 900],
    *["0001-01-01", "9999-12-31", "9999-12-31T23:59:59-23:59", "25:61", "[" * 3000, "[{}]", "null"],
]
texts = st.sampled_from(TEXTS) | st.text(max_size=12)
scalars = st.sampled_from([*NUMBERS, None, True, 1.5, 1e308, "\ud800"]) | texts
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=3,
)


def tries(count):
    """FUZZ=20 in the environment tries twenty times as many."""
    return settings(max_examples=count * int(os.environ.get("FUZZ", 1)))


@st.composite
def spoiled(draw, good):
    """The JSON with one part, at any depth, replaced or left out."""
    if not (isinstance(good, dict | list) and good) or not draw(st.integers(0, 9)):
        return draw(values)
    copy = good.copy()
    place = draw(st.sampled_from(list(good) if isinstance(good, dict) else range(len(good))))
    if draw(st.integers(0, 9)):
        copy[place] = draw(spoiled(good[place]))
    else:
        del copy[place]
    return copy
