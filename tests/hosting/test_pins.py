"""The requirements files, which `make pins` writes, agree with pyproject.toml."""

import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def applies(requirement, extras=()):
    marker = requirement.marker
    return not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras))


def pins(file):
    """A line that is not a pin, such as an index's address, fails to parse."""
    lines = map(Requirement, (ROOT / file).read_text().splitlines())
    return {
        canonicalize_name(line.name): str(line.specifier).removeprefix("==")
        for line in lines
        if applies(line)
    }


def with_all_they_need(wanted):
    found, waiting = set(), list(filter(applies, map(Requirement, wanted)))
    while waiting:
        if (requirement := waiting.pop()) not in found:
            found.add(requirement)
            needs = map(Requirement, metadata.requires(requirement.name) or ())
            waiting += [need for need in needs if applies(need, requirement.extras)]
    return found


@pytest.mark.parametrize(
    ("file", "extra"),
    [("requirements.txt", []), ("requirements-dev.txt", PROJECT["optional-dependencies"]["dev"])],
)
def test_just_what_is_needed_is_pinned(file, extra):
    pinned, needed = pins(file), with_all_they_need(PROJECT["dependencies"] + extra)
    assert set(pinned) == {canonicalize_name(need.name) for need in needed}, "Run `make pins`."
    for need in needed:
        assert need.specifier.contains(pinned[canonicalize_name(need.name)], prereleases=True), need


def test_the_tests_run_on_what_is_shipped():
    assert pins("requirements.txt").items() <= pins("requirements-dev.txt").items()
