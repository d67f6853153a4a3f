import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.rulesets.rent_party.board import COLOR_SETS
from games.rulesets.rent_party.referee import answer

ROOT = Path(__file__).parents[2]
STREETS = [street for streets in COLOR_SETS.values() for street in streets]
LUMBER_END = {1: 0, 3: 0}


def line(position=None, **rest):
    scenario = {"position": {"cash": [5, 5], **(position or {})}, "moves": [], **rest}
    return json.dumps(scenario).encode()


@pytest.mark.parametrize(
    ("position", "complaint"),
    [
        ({"cash": [5]}, "length >= 2"),
        ({"cash": [5] * 7}, "length <= 6"),
        ({"cash": [5, -1]}, ">= 0"),
        ({"cash": [5, True]}, "got `bool`"),
        ({"at": [0]}, "one space for each seat"),
        ({"at": [0, 40]}, "<= 39"),
        ({"round": 0}, ">= 1"),
        ({"turn": 2}, "seat 2 is not in"),
        ({"cash": [0, 5, 5], "out": [0]}, "seat 0 is not in"),
        ({"cash": [5, 5, 0], "out": [2], "owners": {1: 2}}, "seat 2 is not in"),
        ({"cash": [5, 5, 5], "out": [2]}, "out but has cash"),
        ({"cash": [5, 0], "out": [1]}, "two seats"),
        ({"out": [2]}, "no seat 2"),
        ({"jail": {0: 0}}, "not at 10"),
        ({"at": [10, 0], "jail": {0: 3}}, "<= 2"),
        ({"passes": {"lucky": 2}}, "seat 2 is not in"),
        ({"owners": {2: 0}}, "no deed"),
        ({"mortgaged": [1]}, "no owner"),
        ({"owners": {1: 0}, "houses": {1: 1}}, "whole color set"),
        ({"owners": {5: 0}, "houses": {5: 1}}, "whole color set"),
        ({"owners": LUMBER_END, "houses": {1: 2}}, "unevenly"),
        ({"owners": LUMBER_END, "houses": {1: 1}, "mortgaged": [3]}, "has a mortgage"),
        ({"owners": dict.fromkeys(STREETS, 0), "houses": dict.fromkeys(STREETS, 2)}, "more houses"),
        ({"owners": dict.fromkeys(STREETS, 0), "houses": dict.fromkeys(STREETS, 5)}, "more hotels"),
        ({"tabs": [0]}, "one amount for each seat"),
        ({"tabs": [1, 0]}, "needs the rule `tabs`"),
        ({"lots": [1, 1, 6, 11, 16, 21, 26, 31, 37]}, "once"),
        ({"market": True}, "needs the rule `market_days`"),
        ({"on_sale": [1]}, "unknown field"),
        ({"winners": []}, "unknown field"),
    ],
)
def test_an_impossible_position_is_an_error(position, complaint):
    assert complaint in answer(line(position))["error"]


@pytest.mark.parametrize(
    "text",
    [
        b"",
        b"[]",
        b"{}",
        b"\xff\x00",
        line(rules={"x": "?"}).replace(b"?", b"\xff"),
        line(rules={"x": "?"}).replace(b'"?"', b"[" * 100_000),
        line(rules={"\ud800": 1}),
        line(rules={"free_lunch": True}),
        line(rules={"salary": 1001}),
        line(rules={"tabs": True}),
        line(cards={"lucky": ["collect:1"]}),
        line(cards={"lucky": ["jail", "jail"]}),
        line({"passes": {"mail": 0}}, cards={"mail": ["jail_pass"]}),
        line(dice=[[0, 7]]),
        line(moves=["roll"]),
        line(moves=[{"seat": 0, "move": "roll"}]),
    ],
    ids=lambda text: repr(text[-50:]),
)
def test_a_malformed_line_is_an_error(text):
    assert list(answer(text)) == ["error"]


def test_a_file_saved_on_windows_reads_the_same():
    assert answer(b"\xef\xbb\xbf" + line() + b"\r\n") == answer(line())


def test_rules_that_need_a_table_are_ignored():
    rules = {"quick_deal": True, "starting_bucks": 100, "minute_limit": 1}
    assert answer(line(rules=rules)) == answer(line())


def test_a_huge_number_in_a_move_is_a_refusal():
    offer = {"seat": 0, "move": "offer", "to": 1, "give": {"cash": 10**40}}
    assert answer(line(moves=[offer]))["refused"] == [0]


def test_the_command_answers_the_manuals_example_line_by_line():
    manual = (ROOT / "docs/referee.md").read_text(encoding="utf-8")
    question, expected = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)
    command = [sys.executable, ROOT / "manage.py", "referee"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as referee:

        def ask(text):
            referee.stdin.write(text.encode())
            referee.stdin.flush()
            return json.loads(referee.stdout.readline())

        assert "error" in ask("nonsense\n")
        assert ask(question) == json.loads(expected)
    assert referee.returncode == 0
