import select
import socket
import threading

import pytest

from notifications import queues, tasks
from rentparty.celery import app
from tests.support.push import PushService, wake_up
from tests.support.server import start_game
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def _earlier_wakings_are_over():
    for thread in wakings():
        thread.join()
    queues.note_awake(queues.PLANNER)


def wakings():
    return [thread for thread in threading.enumerate() if thread.name == "wake-planner"]


def test_a_queue_that_nobody_reads_gets_one_message_not_a_pile(monkeypatch):
    published = []
    monkeypatch.setattr(app, "send_task", lambda *task, **options: published.append(options))
    for _ in range(100):
        queues.wake("mail")
    assert [options["queue"] for options in published] == ["mail"]
    queues.note_awake("mail")
    queues.wake("mail")
    assert len(published) == 2


def test_a_broker_that_hangs_and_then_fails_holds_up_no_move(monkeypatch, caplog):
    moves_are_done = threading.Event()

    def hang(*task, **options):
        assert moves_are_done.wait(10)
        raise ConnectionError

    monkeypatch.setattr(app, "send_task", hang)
    for _ in range(100):
        queues.wake_planner()
    [waking] = wakings()
    moves_are_done.set()
    waking.join()
    assert "waits for the next beat: ConnectionError" in caplog.text


def test_a_mail_server_that_hangs_holds_up_no_move_and_no_push(serve, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent, PushService(tmp_path) as service:
        silent.settimeout(30)
        address = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
        server = serve(EMAIL_URL=address, RENTPARTY_CLOCK_SPEED=120, **service.environment)
        players = server.players(*(f"player{number}@example.org" for number in range(6)))
        wake_up(server, service, with_push=[player.email for player in players[4:]])

        start_game(players[:4])
        stuck = [silent.accept()[0] for _ in range(tasks.QUEUES["mail"])]
        start_game(players[4:])
        until(lambda: service.received, what="a push")

        # The push did not wait for either mail thread to give up and hang up.
        assert select.select(stuck, [], [], 0)[0] == []
        for connection in stuck:
            connection.close()
