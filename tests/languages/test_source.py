"""All text for players is marked, and each catalog has all of it, in a form that works."""

import re
from io import StringIO

import pytest
from babel.messages.catalog import Message
from django.conf import settings as site
from django.core.management import CommandError, call_command
from django.test import Client

from rentparty import catalogs, extraction
from tests.languages import made_up
from tests.languages.reading import latin_in
from tests.pages import tour
from tests.pages.plain import sheet_address
from tests.support.people import client_for


@pytest.mark.parametrize("stops", [tour.pages, tour.club_pages, tour.decisions])
def test_no_english_is_left(installed, stops):
    found = {}
    for stop in stops():
        client = client_for(stop.person) if stop.person else Client()
        client.cookies[site.LANGUAGE_COOKIE_NAME] = made_up.CODE
        for sheet in ("", *stop.sheets):
            html = client.get(sheet_address(client, stop.path, sheet), follow=True).text
            assert f'<html lang="{made_up.CODE}"' in html, stop.name
            found |= dict.fromkeys(latin_in(html), stop.name)
    assert not found, str(found)


@pytest.mark.parametrize(
    "file", sorted(catalogs.LOCALES.glob("*/*/django.po")), ids=lambda file: file.parts[-3]
)
def test_a_catalog_is_whole_and_compiled(file):
    catalog, source = catalogs.read(file), made_up.source()
    problems = [
        *(f"Not translated: {one.id!r}" for one in catalogs.missing(catalog, source)),
        *(f"No longer in the source: {one.id!r}" for one in catalogs.left_over(catalog, source)),
        *catalogs.faults(catalog),
        *([] if catalogs.is_compiled(catalog, file) else ["django.mo is stale."]),
    ]
    assert not problems, "\n".join(["Run manage.py translate, and mend these:", *problems])
    assert "native speaker" in catalog.header_comment


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ("Until %(time)s", "Bis %(zeit)s", "the English has no %(zeit)s"),
        ("Until %(time)s", "Bis %(time)", "%(time)s is missing"),
        ("{name} paid {amount}.", "{name} zahlte.", "{amount} is missing"),
        ("{name} paid.", "{name} zahlte {.", "the English has no {"),
        ("A tenth", "10 %", "the English has no %"),
        ("Say so", 'Sag "ja"', 'the English has no "'),
        ("Tap <b>Go</b>", "Tippe auf <b>Los", "</b> is missing"),
        ("Player %d", "%d. Spieler %d", "as often as in the English"),
        (("a card", "{count} cards"), ("eine Karte", "Karten"), "{count} is missing"),
        (("a card", "{count} cards"), ("eine Karte", ""), "it needs 2 forms"),
        (("a card", "{count} cards"), ("{count} carte", "{count} cartes"), ""),
        ("{percent}% of it", "{percent} % davon", ""),
    ],
)
def test_a_wrong_placeholder_is_named(english, translated, fault):
    found = " ".join(catalogs.faults_in(Message(english, translated), 2))
    assert fault in found if fault else not found


def test_the_command_merges_checks_and_compiles(tmp_path, monkeypatch):
    source = type(made_up.source())()
    source.add("Until %(time)s")
    source.add(("a card", "{count} cards"))
    monkeypatch.setattr(extraction, "messages", lambda: source)
    file = catalogs.po_file("pt-br", tmp_path)

    def translate(text):
        catalog = catalogs.read(file)
        catalog["Until %(time)s"].string = text
        catalogs.write(catalog, file)
        assert not catalogs.is_compiled(catalog, file)
        call_command("translate", into=tmp_path, stdout=StringIO())

    call_command("translate", "pt-br", into=tmp_path, stdout=StringIO())
    assert len(catalogs.missing(catalogs.read(file), source)) == 2
    with pytest.raises(CommandError, match=r"has no %\(hora"):
        translate("Até %(hora)s")
    translate("Até %(time)s")
    catalog = catalogs.read(file)
    assert catalogs.is_compiled(catalog, file)
    assert [one.id[0] for one in catalogs.missing(catalog, source)] == ["a card"]
    assert "native speaker" in catalog.header_comment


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
