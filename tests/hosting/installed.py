"""Installs a wheel, and then the last commit by git, and plays a whole game on each.

`python -m tests.hosting.installed`. It is no pytest test, since it needs the package index.
"""

import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import requests

from tests.support.server import Server, play_a_move, start_game

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def run(*command):
    subprocess.run([str(word) for word in command], check=True)


def from_wheel(folder):
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def from_git(folder):
    return f"git+{ROOT.as_uri()}"


def install(source, folder):
    """With nothing but what the package itself asks for, at the pinned versions."""
    run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    into = ["--python", folder / "venv/bin/python"]
    run(*PIP, *into, "install", "--no-compile", "-c", ROOT / "requirements.txt", source(folder))
    return folder / "venv/bin/rentparty"


def fetch_with_its_files(server, path, cookie):
    page = requests.get(server.url + path, headers={"Cookie": cookie}, allow_redirects=False)
    assert page.status_code == 200, (path, page.status_code, server.log)
    files = set(re.findall(r'"(/static/[^"#]+)', page.text))
    assert files, path
    for file in files:
        assert requests.get(server.url + file).ok, file


def play(server):
    players = server.players("ada@example.org", "ben@example.org")
    cookie = server.cookie("ada@example.org")
    table, players = start_game(players, preset="quick")
    for path in ("/", "/new/", "/nudges/", f"/t/{table}/"):
        fetch_with_its_files(server, path, cookie)
    assert requests.get(f"{server.url}/service-worker.js").ok
    while play_a_move(table, players):
        pass
    assert players[0].get(f"tables/{table}")["position"]["winners"]
    fetch_with_its_files(server, f"/t/{table}/", cookie)
    assert "Traceback" not in server.log, server.log


def try_out(source):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        server = Server(folder / "anywhere", DATABASE_URL="", REDIS_URL="", PYTHONPATH="")
        server.command = [str(install(source, folder))]
        with closing(server.prepare()):
            server.start()
            play(server)
    return f"{source.__name__}: a whole game was played."


if __name__ == "__main__":
    with ThreadPoolExecutor() as threads:
        print(*threads.map(try_out, [from_wheel, from_git]), sep="\n")
