"""Real nginx, Caddy and PgBouncer, each for one test, on loopback and contacting nothing else."""

import os
import shutil
import signal
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from benchmarks.support.services import Service


class Proxy(Service):
    kill_with = signal.SIGTERM

    def __init__(self, port=None):
        super().__init__()
        self.port = port or self.port

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


def _program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    assert found, f"This test needs {name} installed."
    return found


class Nginx(Proxy):
    def __init__(self, port, location):
        super().__init__(port)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}\n"
            f"http {{ access_log off; {scratch} server {{ listen 127.0.0.1:{port}; {location} }} }}"
        )

    def command(self):
        return [_program("nginx"), "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]


class Caddy(Proxy):
    def __init__(self, port, caddyfile):
        """The file must begin with its block of global options."""
        super().__init__(port)
        quiet = "{\nadmin off\nauto_https off\ndefault_bind 127.0.0.1\n"
        (self.folder / "Caddyfile").write_text(quiet + caddyfile.removeprefix("{\n"))

    def command(self):
        homes = [f"{name}={self.folder}" for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")]
        return ["env", *homes, _program("caddy"), "run", "--config", "Caddyfile"]


class PgBouncer(Proxy):
    def __init__(self, database_url, mode):
        super().__init__()
        behind = urlsplit(database_url)
        self.url = behind._replace(netloc=f"{behind.username}@127.0.0.1:{self.port}").geturl()
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={behind.port} user={behind.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            f"unix_socket_dir =\nauth_type = any\npool_mode = {mode}\n"
        )
        if os.geteuid() == 0:  # It refuses to run as root.
            self.as_user = {"user": "postgres"}
            shutil.chown(self.folder, "postgres")

    def command(self):
        return [_program("pgbouncer"), "pgbouncer.ini"]
