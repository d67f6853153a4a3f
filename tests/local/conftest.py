import pytest

from games.rulesets.chance import FairChance


@pytest.fixture(autouse=True)
def _in_order(monkeypatch):
    """Seats play in the order in which they were taken, and decks stay as they are listed."""
    monkeypatch.setattr(FairChance, "shuffled", lambda self, items: list(items))
