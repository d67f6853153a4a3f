from contextlib import closing

from tests.support.proxies import PgBouncer
from tests.support.server import Server, play_a_move, start_game


def test_a_pooler_works_in_session_mode_and_is_refused_in_transaction_mode(tmp_path):
    with closing(Server(tmp_path).prepare()) as server:
        direct = server.environment["DATABASE_URL"]
        with PgBouncer(direct, "transaction") as pooler:
            server.environment["DATABASE_URL"] = pooler.url
            for command in (["doctor"], ["serve", "--port", 0]):
                done = server.run(*command)
                assert done.returncode == 1
                assert "pool_mode = session" in done.stdout + done.stderr
        with PgBouncer(direct, "session") as pooler:
            server.environment["DATABASE_URL"] = pooler.url
            server.start()
            table, players = start_game(server.players("ada@example.org", "ben@example.org"))
            assert all(play_a_move(table, players) for _move in range(4))
            server.kill()
