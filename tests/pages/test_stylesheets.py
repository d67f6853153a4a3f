"""Chrome keeps one list of all that any `:has()` rule styles, and restyles it as the page changes.

One such rule that styles `*` puts every element on the list, and so slows every tap and update.
"""

import re

import pytest
from django.conf import settings

_HAS = re.compile(r":has\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)")
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def rules_that_restyle_everything(css):
    selectors = re.findall(r"([^{};]*:has\([^{};]*)\{", _COMMENT.sub("", css))
    return [one.strip() for one in selectors if re.search(r"\*(?!=)", _HAS.sub("", one))]


@pytest.mark.parametrize(
    ("selector", "is_costly"),
    [(".a:has(.b) > *", True), (".a:has(.b) :is(.c > *, .d)", True), (".a:has(> *) .c", False)],
)
def test_such_a_rule_is_recognized(selector, is_costly):
    assert bool(rules_that_restyle_everything(selector + " { order: 1; }")) == is_costly


def test_no_stylesheet_has_one():
    sheets = [path for folder in settings.STATICFILES_DIRS for path in folder.rglob("*.css")]
    assert sheets
    assert [one for path in sheets for one in rules_that_restyle_everything(path.read_text())] == []
