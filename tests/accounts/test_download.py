"""The data download is written a piece at a time."""

import json
import zlib

import pytest
import requests

from accounts import download, lifecycle
from games.actions import exports
from games.actions.access import get_access
from games.actions.chat import writing
from tests.recap.played import Played
from tests.support.people import client_for, data_of, make_person


@pytest.fixture
def ada(transactional_db):
    people = [make_person(), make_person("Ben")]
    for seed in "abc":
        game = Played(people, seed).play(60)
        writing.say(get_access(game.id, people[0].pk), text=f'"{seed}" 你好')
    game.finish()
    return people[0]


def make_pieces_small(monkeypatch):
    monkeypatch.setattr(download, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(download, "CHUNK_BYTES", 500)
    monkeypatch.setattr(exports, "MOVES_AT_ONCE", 7)


def test_a_log_is_read_only_when_it_is_reached(ada, monkeypatch, django_assert_max_num_queries):
    whole = data_of(ada)
    assert [len(game["events"]) for game in whole["games"]] == [
        seat.table.version for seat in ada.seats.order_by("table__created_at")
    ]
    assert [one["text"] for one in whole["messages"]] == [f'"{seed}" 你好' for seed in "abc"]
    make_pieces_small(monkeypatch)
    chunks, text = download.as_json(lifecycle.export(ada)), b""
    with django_assert_max_num_queries(10):
        while b'"facts"' not in text:
            text += next(chunks)
    assert json.loads(text + b"".join(chunks)) == whole


@pytest.mark.stack
def test_a_server_streams_it_as_one_gzip_file(ada, site, monkeypatch, recwarn):
    make_pieces_small(monkeypatch)
    cookies = {"sessionid": client_for(ada).cookies["sessionid"].value}
    with requests.get(f"{site}/account/data/", cookies=cookies, stream=True, timeout=60) as answer:
        assert answer.headers["Transfer-Encoding"] == "chunked"
        # As a browser does, this stops at the end of the first gzip file.
        text = zlib.decompressobj(wbits=31).decompress(answer.raw.read())
    assert json.loads(text) == data_of(ada)
    assert not [one for one in recwarn if "StreamingHttpResponse" in str(one.message)]
