from datetime import UTC, datetime

from rentparty.background import NoSpinScheduler
from rentparty.celery import app


def test_beat_sleeps_until_something_is_due(time_machine, monkeypatch):
    time_machine.move_to(datetime(2027, 1, 2, tzinfo=UTC), tick=False)
    scheduler, sent = NoSpinScheduler(app, lazy=True, max_interval=1), []
    scheduler.add(name="sweep", task="games.tasks.sweep", schedule=0.5)
    monkeypatch.setattr(NoSpinScheduler, "producer", None)
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry, producer: sent.append(entry))
    for _ in range(20):
        time_machine.shift(max(0, scheduler.tick()) + 0.0001)
    assert len(sent) == 10
