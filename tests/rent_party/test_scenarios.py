import json
import tomllib
from pathlib import Path

import pytest

from games.rulesets.rent_party.referee import answer

SCENARIOS = [
    pytest.param(scenario, id=f"{path.stem}: {scenario['name']}")
    for path in sorted((Path(__file__).parents[1] / "scenarios").glob("*.toml"))
    for scenario in tomllib.loads(path.read_text(encoding="utf-8"))["scenario"]
]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_scenario_ends_as_the_rules_say(scenario):
    question = {key: value for key, value in scenario.items() if key not in ("name", "expect")}
    expected = {"refused": [], **scenario["expect"]}

    result = answer(json.dumps(question).encode())

    assert {key: result.get(key) for key in expected} == expected, result
