"""A push service and chat webhook on loopback, over HTTPS. It checks signatures and decrypts."""

import json
import os
import ssl
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from uuid import uuid4

import http_ece
import jwt
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec

MOST_BYTES = 4096
_PRINT_KEY = "from django.conf import settings; print(settings.VAPID_PUBLIC_KEY)"
_ADD_DEVICES = """
import json
from accounts.models import Person
from notifications import devices
Person.objects.update(quiet_from="00:00", quiet_until="00:00")
for email, subscription in json.load(open("subscriptions.json")).items():
    devices.add(Person.objects.get(email=email), "", **subscription)
"""


@dataclass
class Received:
    path: str
    headers: dict
    message: dict
    claims: dict | None = None
    at: float = field(default_factory=time.monotonic)


class PushService(ThreadingHTTPServer):
    """Use as a context manager. A server trusts it when given `environment`."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"https://{self.host}"
        self.received = []
        self.requests = []
        self.answers = {}
        """By URL, the (status, headers) to give before it accepts anything."""
        self._subscriptions = {}
        certificate = folder / "push-service.pem"
        certificate.write_bytes(self_signed())
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        self.socket = context.wrap_socket(
            self.socket, server_side=True, do_handshake_on_connect=False
        )
        self.environment = {
            "REQUESTS_CA_BUNDLE": str(certificate),
            "RENTPARTY_PUSH_HOSTS": self.host,
            "RENTPARTY_WEBHOOK_HOSTS": self.host,
        }

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def subscribe(self, server_key):
        """What a browser hands to a site whose public VAPID key this is."""
        path, key, auth = (
            f"/push/{uuid4().hex}",
            ec.generate_private_key(ec.SECP256R1()),
            os.urandom(16),
        )
        self._subscriptions[path] = (key, auth, server_key)
        point = key.public_key().public_bytes(pem.Encoding.X962, pem.PublicFormat.UncompressedPoint)
        return {"endpoint": self.url + path, "p256dh": _text(point), "auth": _text(auth)}

    def take(self, path, headers, body):
        self.requests.append(path)
        if answers := self.answers.get(self.url + path.partition("?")[0]):
            return answers.pop(0)
        if not path.startswith("/push/"):
            self.received.append(Received(path, headers, json.loads(body)))
            return 200, {}
        if len(body) > MOST_BYTES:
            return 413, {}
        if not headers.get("TTL", "").isdigit() or len(headers.get("Topic", "")) > 32:
            return 400, {}
        key, auth, server_key = self._subscriptions[path]
        try:
            claims = self._verify(headers["Authorization"], server_key)
        except jwt.InvalidTokenError:
            return 403, {}
        text = http_ece.decrypt(
            body, private_key=key, auth_secret=auth, version=headers["Content-Encoding"]
        )
        self.received.append(Received(path, headers, json.loads(text), claims))
        return 201, {}

    def _verify(self, authorization, server_key):
        token, _, offered_key = authorization.removeprefix("vapid t=").partition(",k=")
        if offered_key != server_key:
            raise jwt.InvalidTokenError
        point = urlsafe_b64decode(server_key + "=")
        public_key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        required = {"require": ["exp", "sub"]}
        return jwt.decode(token, public_key, ["ES256"], audience=self.url, options=required)


def wake_up(server, service, with_push):
    """Gives these addresses on a running `Server` a device each, and ends all quiet hours."""
    key = server.manage("shell", "--no-imports", "-c", _PRINT_KEY)
    subscriptions = {email: service.subscribe(key) for email in with_push}
    (server.folder / "subscriptions.json").write_text(json.dumps(subscriptions))
    server.manage("shell", "--no-imports", "-c", _ADD_DEVICES)
    return {email: each["endpoint"] for email, each in subscriptions.items()}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status, headers = self.server.take(self.path, dict(self.headers), body)
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *words):
        pass


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def self_signed():
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Push service")])
    address = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(datetime(2000, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(2100, 1, 1, tzinfo=UTC))
        .add_extension(address, critical=False)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    return certificate.public_bytes(pem.Encoding.PEM) + private
