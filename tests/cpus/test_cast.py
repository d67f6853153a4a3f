from xml.etree import ElementTree

from django.contrib.staticfiles import finders

from games.rulesets.cpu.cast import CAST
from games.rulesets.cpu.lines import LINES
from games.rulesets.cpu.talk import Occasion


def test_every_character_has_lines_of_its_own_for_every_occasion():
    lines = [
        line.render() for key in CAST for occasion in Occasion for line in LINES[key][occasion]
    ]
    assert len(set(lines)) == len(lines) >= 3 * len(CAST) * len(Occasion)


def test_every_character_has_a_portrait():
    symbols = ElementTree.parse(finders.find("art/characters.svg")).getroot()
    assert [symbol.get("id") for symbol in symbols] == [f"character-{key}" for key in CAST]
