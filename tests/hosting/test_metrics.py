import pytest
from prometheus_client import REGISTRY

from games.actions import deadlines
from rentparty.metrics import Backlogs
from tests.support.tables import Game


def gauges():
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in Backlogs().collect()
        for sample in family.samples
    }


@pytest.mark.django_db(transaction=True)
def test_a_late_deadline_and_a_waiting_nudge_show(later):
    Game()
    later(hours=24, seconds=7, sweep=False)
    assert gauges()["rentparty_overdue_seconds", "days"] == 7
    assert gauges()["rentparty_outbox_age_seconds", "unplanned"] == 24 * 3600 + 7

    before = REGISTRY.get_sample_value("rentparty_deadline_lateness_seconds_sum")
    deadlines.sweep()
    after = REGISTRY.get_sample_value("rentparty_deadline_lateness_seconds_sum")
    assert after - before == pytest.approx(7)
    assert gauges()["rentparty_overdue_seconds", "days"] == 0
