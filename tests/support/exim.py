"""A throw-away Exim on loopback. It has no way to relay or to look up a name, only one folder."""

import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.support.push import self_signed
from tests.support.waiting import free_port, until

CONFIG = r"""
primary_hostname = mail.example.org
local_interfaces = 127.0.0.1
daemon_smtp_ports = PORT_STARTTLS : PORT_TLS
tls_on_connect_ports = PORT_TLS
tls_certificate = FOLDER/certificate.pem
spool_directory = FOLDER/spool
log_file_path = FOLDER/%s.log
pid_file_path = FOLDER/pid
exim_user = OWNER_UID
exim_group = OWNER_GID
deliver_drop_privilege = true
keep_environment =
host_lookup =
rfc1413_hosts =
auth_advertise_hosts = ${if def:tls_in_cipher {*}}
acl_smtp_helo = greeting
acl_smtp_rcpt = recipient

begin acl
greeting:
  accept condition = ${if match{$sender_helo_name}{\N^[^.]+\..+\N}}
  deny message = 5.5.2 Need a fully qualified hostname
recipient:
  deny !authenticated = *
       message = 5.7.1 Log in first
  deny local_parts = nobody-here
       message = 5.1.1 No such mailbox
  accept domains = example.org
  deny

begin routers
everyone:
  driver = accept
  transport = folder

begin transports
folder:
  driver = appendfile
  directory = FOLDER/mail
  maildir_format
  user = OWNER_UID
  group = OWNER_GID

begin authenticators
PLAIN:
  driver = plaintext
  server_prompts = :
  server_condition = ${if and{{eq{$auth2}{games}}{eq{$auth3}{hunter2}}}}
"""


class Exim(NamedTuple):
    folder: Path
    starttls_port: int
    tls_port: int

    def wait_for(self, count):
        """The messages as they were stored, with their own folding."""
        inbox = self.folder / "mail/new"
        until(lambda: len(list(inbox.glob("*"))) >= count, what="Exim to store the mail")
        return [file.read_bytes() for file in inbox.iterdir()]


@contextmanager
def exim():
    program = shutil.which("exim4", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "Install the package exim4-daemon-light."
    # Given its own configuration by anyone but root, Exim runs with that user's rights alone.
    nobody = pwd.getpwnam("nobody")
    uid, gid = (os.getuid(), os.getgid()) if os.getuid() else (nobody.pw_uid, nobody.pw_gid)
    as_owner = {} if os.getuid() else {"user": uid, "group": gid, "extra_groups": []}
    with tempfile.TemporaryDirectory(prefix="exim-") as name:
        server = Exim(Path(name), free_port(), free_port())
        macros = {"FOLDER": name, "OWNER_UID": uid, "OWNER_GID": gid}
        macros |= {"PORT_STARTTLS": server.starttls_port, "PORT_TLS": server.tls_port}
        config = server.folder / "exim.conf"
        config.write_text("".join(f"{key} = {value}\n" for key, value in macros.items()) + CONFIG)
        (server.folder / "certificate.pem").write_bytes(self_signed())
        for path in (server.folder, *server.folder.iterdir()):
            os.chown(path, uid, gid)
        command = [program, "-C", config, "-bdf", "-odi"]
        with subprocess.Popen(command, cwd=name, **as_owner) as process:
            try:
                until(lambda: process.poll() is not None or _listens(server), what="Exim")
                assert process.poll() is None
                yield server
            finally:
                process.terminate()


def _listens(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", server.starttls_port)) == 0
