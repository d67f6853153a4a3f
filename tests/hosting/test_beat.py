from datetime import UTC, datetime, timedelta

from rentparty.background import NoSpinScheduler, steady_interval
from rentparty.celery import app
from tests.support.waiting import until


def test_beat_goes_on_when_the_clock_is_stepped_back(time_machine, monkeypatch):
    scheduler, sent = NoSpinScheduler(app, lazy=True, max_interval=1), []
    scheduler.add(name="sweep", task="games.tasks.sweep", schedule=steady_interval(0.01))
    monkeypatch.setattr(NoSpinScheduler, "producer", None)
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry, producer: sent.append(entry))
    scheduler.tick()
    time_machine.move_to(datetime.now(UTC) - timedelta(hours=1))
    assert until(lambda: scheduler.tick() <= 0.01 and len(sent) > 2, 5)


def test_beat_sleeps_until_something_is_due(time_machine, monkeypatch):
    time_machine.move_to(datetime(2027, 1, 2, tzinfo=UTC), tick=False)
    scheduler, sent = NoSpinScheduler(app, lazy=True, max_interval=1), []
    scheduler.add(name="sweep", task="games.tasks.sweep", schedule=0.5)
    monkeypatch.setattr(NoSpinScheduler, "producer", None)
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry, producer: sent.append(entry))
    for _ in range(20):
        time_machine.shift(max(0, scheduler.tick()) + 0.0001)
    assert len(sent) == 10
