"""A real server's folder and limits, on a bad day."""

import os
import resource
import socket
import zipfile
from contextlib import ExitStack

import pytest

from tests.support.server import MANAGE, Server, start_game
from tests.support.waiting import until

# Root writes to a read-only folder unless it gives up the right to.
BOUND_BY_MODES = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
FEW_FILES = ["sh", "-c", 'ulimit -Sn 100 && ulimit -Hn 200 && exec "$@"', "-"]


@pytest.fixture(scope="module")
def played(tmp_path_factory, head_start):
    server = Server(tmp_path_factory.mktemp("played"), DATABASE_URL="", REDIS_URL="")
    with head_start(server):
        start_game(server.players("ada@example.org", "ben@example.org"))
        server.kill()
        yield server


@pytest.fixture
def server(played):
    yield played
    played.kill()
    played.command, played.arguments = MANAGE, []


@pytest.mark.parametrize("gone", [["-shm"], ["-shm", "-wal"]], ids=["crashed", "stopped"])
def test_a_read_only_folder_is_backed_up(server, tmp_path, gone):
    data = server.folder / "data"
    if "-wal" in gone:
        server.manage("verify")  # The last connection to close folds the log in.
    for suffix in gone:
        (data / f"rentparty.sqlite3{suffix}").unlink(missing_ok=True)
    modes = {path: path.stat().st_mode for path in (data, *data.iterdir())}
    server.command = [*BOUND_BY_MODES, *MANAGE]
    try:
        for path, mode in modes.items():
            path.chmod(mode & ~0o222)
        server.manage("backup", tmp_path / "copy.zip")
        if "-wal" in gone:
            assert "can write to" in server.run("serve", "--port", 0).stderr
    finally:
        for path, mode in modes.items():
            path.chmod(mode)
    assert [file.name for file in tmp_path.iterdir()] == ["copy.zip"]
    with zipfile.ZipFile(tmp_path / "copy.zip") as backup:
        assert len(backup.read("tables/games_seat.jsonl").splitlines()) == 2


def test_a_lost_key_stops_the_server_until_it_is_given_up(server):
    (server.folder / "data" / "secret_key").unlink()
    refused = server.run("serve", "--port", 0)
    assert refused.returncode == 1
    assert "secret_key is a new key" in refused.stderr
    server.arguments = ["--accept-new-keys"]
    server.start()
    assert "ok   Keys" in server.run("doctor").stdout


def test_it_takes_all_the_files_that_it_may_and_says_when_they_run_out(server):
    server.command = [*FEW_FILES, *MANAGE]
    server.start()
    if hasattr(resource, "prlimit"):
        assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE) == (200, 200)
    with ExitStack() as connections:
        for _connection in range(200):
            connections.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        until(lambda: "run out of open files" in server.log)
    server.wait_until_well()
