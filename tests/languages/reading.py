"""What a page says, apart from names and codes."""

import re
from html.parser import HTMLParser
from zoneinfo import available_timezones

from games.rulesets.cpu.cast import CAST
from tests.landlords.tables import WORDS
from tests.pages import scenes
from tests.support.tables import NAMES

NOT_WORDS = re.compile(r"\{\w+\}|\S+@\S+|http\S+|\b[A-Z0-9]{3}\b")
ZONES = available_timezones()
TYPED = [*scenes.LONG_NAMES, *NAMES, "Gus", "Sunday cousins", "Camping until Tuesday, no signal"]
PROPER = [*TYPED, WORDS, "Cake", "Rent Party", *(character.name for character in CAST.values())]
PROPER += ["Season round 1, table 1"]  # A title is stored, in the site's language.


class Reader(HTMLParser):
    """Collects what is shown or spoken, and what a page hands to its scripts to show."""

    SPOKEN = ("aria-label", "alt", "placeholder", "title", "data-copied", "data-share-text")

    def __init__(self, html):
        super().__init__()
        self.texts, self.verbatim = [], False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        is_zone = tag == "option" and dict(attrs).get("value") in ZONES
        self.verbatim = is_zone or tag in ("code", "script") or ("translate", "no") in attrs
        self.texts += [value for name, value in attrs if name in self.SPOKEN and value]

    def handle_endtag(self, tag):
        self.verbatim = False

    def handle_data(self, data):
        if not self.verbatim:
            self.texts.append(data)


_NAMES = re.compile(rf"\b({'|'.join(map(re.escape, sorted(PROPER, key=len, reverse=True)))})(?!\w)")


def own_words(text):
    return NOT_WORDS.sub("", _NAMES.sub("", text)).strip()


def latin_in(html):
    return {text for text in map(own_words, Reader(html).texts) if re.search("[A-Za-z]{2}", text)}
