"""The tour at 320 px in each language, as in `pytest tests/languages/test_tour.py -k pt-br`.

The test client fetches each page and one tab lays them all out, which costs far less than visits.
With SCREENSHOTS=folder it saves a picture of each page that has a problem.
"""

import os
import re
from itertools import chain
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client

from tests.languages.reading import Reader, own_words
from tests.pages import tour
from tests.pages.plain import sheet_address
from tests.support.people import client_for

CUT_OFF = Path(__file__).with_name("cut_off.js").read_text()
ENGLISH = re.compile(r"(?<![\w’-])(the|and|you|your|with|this|that|from|have|not|of|is|to)\b", re.I)
TRANSLATED = [code for code, _name in settings.LANGUAGES if code != "en"]


def problems(site, page, language):
    """Each with the first page that has it."""
    found = {}
    page.goto(f"{site}/static/css/long-words.css")
    for stop in chain(tour.pages(moves=12), tour.club_pages(), tour.decisions()):
        client = client_for(stop.person) if stop.person else Client()
        client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
        for sheet in ("", *stop.sheets):
            html = client.get(sheet_address(client, stop.path, sheet), follow=True).text
            name = f"{stop.name} {sheet}".strip()
            assert f'<html lang="{language}"' in html, name
            texts = [text for text in Reader(html).texts if ENGLISH.search(text)]
            here = [f"English: {text.strip()}" for text in texts if ENGLISH.search(own_words(text))]
            misfits = page.evaluate(
                CUT_OFF, {"html": html, "within": ".sheet" if sheet else "body"}
            )
            # A long name may end in an ellipsis.
            here += [
                f"“{text[:70]}” {how} {box}"
                for how, box, text in misfits
                if re.search(r"[^\W\d]", own_words(text))
            ]
            if set(here) - set(found) and (folder := os.environ.get("SCREENSHOTS")):
                file = re.sub(r"\W+", "-", f"{language} {name}")[:60]
                page.screenshot(path=Path(folder) / f"{file}.png")
            found = dict.fromkeys(here, name) | found
    return [f"{name}: {problem}" for problem, name in found.items()]


@pytest.mark.parametrize("language", TRANSLATED)
def test_all_fits(site, phone, language):
    page = phone(viewport={"width": 320, "height": 640}, is_mobile=False)
    found = problems(site, page, language)
    page.close()
    assert not found, "\n".join(found)
