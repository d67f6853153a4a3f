"""In a made-up language with no Latin letter, any English on a page has escaped translation."""

import re
import string
from html.parser import HTMLParser
from io import StringIO
from zoneinfo import available_timezones

import pytest
from babel.messages import pofile
from django.conf import settings as site
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import translation

from games.rulesets.cpu.cast import CAST
from notifications.models import Notice
from tests.landlords.tables import WORDS
from tests.pages import scenes, tour
from tests.pages.plain import sheet_address
from tests.support.people import client_for
from tests.support.tables import NAMES, Game

LANGUAGE = "el"
GREEK = str.maketrans(string.ascii_letters, "αβψδεφγηιξκλμνοπϙρστθωςχυζ" * 2)
KEPT = re.compile(r"(%\(\w+\)[sd]|%[%sd]|\{\w*\}|<[^>]+>|&\w+;)")
NOT_WORDS = re.compile(r"\{\w+\}|\S+@\S+|http\S+|\b[A-Z0-9]{3}\b")
ZONES = available_timezones()
TYPED = [*scenes.LONG_NAMES, *NAMES, "Gus", "Sunday cousins", "Camping until Tuesday, no signal"]
PROPER = [*TYPED, WORDS, "Cake", "Rent Party", *(character.name for character in CAST.values())]
PROPER += ["Season round 1, table 1"]  # A title is stored, in the site's language.


def garbled(text):
    parts = KEPT.split(text)
    return "".join(part if odd % 2 else part.translate(GREEK) for odd, part in enumerate(parts))


def translate(folder, language=LANGUAGE):
    call_command("translate", language, into=folder, stdout=StringIO())
    return folder / language / "LC_MESSAGES" / "django.po"


def fill(file, wording):
    with file.open("rb") as source:
        catalog = pofile.read_po(source)
    for message in filter(lambda message: message.id, catalog):
        is_plural = message.pluralizable
        message.string = tuple(map(wording, message.id)) if is_plural else wording(message.id)
    with file.open("wb") as target:
        pofile.write_po(target, catalog)


@pytest.fixture(scope="module")
def locales(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    fill(translate(folder), garbled)
    translate(folder)
    return folder


@pytest.fixture
def installed(db, settings, locales):
    settings.LOCALE_PATHS = [locales]
    settings.LANGUAGES = [("en", "English"), (LANGUAGE, "Ελληνικά")]
    yield
    translation.activate("en")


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


def english_in(html):
    names = re.compile("|".join(map(re.escape, sorted(PROPER, key=len, reverse=True))))
    texts = (NOT_WORDS.sub("", names.sub("", text)) for text in Reader(html).texts)
    return {text.strip() for text in texts if re.search("[A-Za-z]{2}", text)}


@pytest.mark.parametrize("stops", [tour.pages, tour.club_pages, tour.decisions])
def test_no_english_is_left(installed, stops):
    found = {}
    for stop in stops():
        client = client_for(stop.person) if stop.person else Client()
        for sheet in ("", *stop.sheets):
            path = sheet_address(client, stop.path, sheet)
            html = client.get(path, follow=True, headers={"accept-language": LANGUAGE}).text
            assert f'<html lang="{LANGUAGE}"' in html, stop.name
            found |= dict.fromkeys(english_in(html), stop.name)
    assert found == {}


def test_a_chosen_language_beats_the_browsers(installed, client):
    assert "Preferences" in english_in(client.get("/preferences/").text)
    page = client.post("/language/", {"language": LANGUAGE, "next": "/preferences/"}, follow=True)
    assert garbled("Preferences") in page.text
    assert garbled("Sign in") in client.get("/", headers={"accept-language": "en"}).text


def test_a_nudge_is_not_in_the_language_of_whoever_moved(installed, dice):
    game = Game(2)
    dice((4, 6))
    with translation.override(LANGUAGE):
        game.move(0, "roll")
    assert "your turn" in str(list(Notice.objects.filter(person=game.people[1]).values()))


def test_a_translation_that_would_break_a_page_is_not_compiled(tmp_path):
    file = tmp_path / "de" / "LC_MESSAGES" / "django.po"
    file.parent.mkdir(parents=True)
    file.write_text(
        'msgid "Until %(time)s"\nmsgstr "Bis %(zeit)s"\n\n'
        'msgid "{name} landed on {place}."\nmsgstr "{name} kam auf {ort}."\n'
    )
    with pytest.raises(CommandError, match=r"(?s)(?=.*has no %\(zeit)(?=.*has no \{ort)"):
        translate(tmp_path, "de")
    assert not file.with_suffix(".mo").exists()


def test_scripts_hold_no_sentences():
    """They take their words from the page, where the server has translated them."""
    scripts = [
        script
        for folder in site.STATICFILES_DIRS
        for script in folder.rglob("*.js")
        if "vendor" not in script.parts
    ]
    sentences = [
        sentence
        for script in scripts
        for sentence in re.findall(r"""["'`][A-Z][a-z]+ [a-z].*""", script.read_text())
    ]
    assert scripts
    assert sentences == []
