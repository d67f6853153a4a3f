"""A stand-in for Google's OAuth endpoints, over real HTTP. It checks the secret and PKCE."""

import json
import secrets
import threading
import time
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from allauth.socialaccount.providers.google.views import GoogleOAuth2Adapter
from django.conf import settings
from django.test import override_settings

APP = {"client_id": "rent-party", "secret": "mock-secret"}


class MockGoogle(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.grants = {}
        self.consents = True
        self.is_broken = False
        self.claims = {
            "iss": "https://accounts.google.com",
            "aud": APP["client_id"],
            "sub": "1001",
            "email": "Ada@Example.org",
            "email_verified": True,
            "hd": "example.org",
            "given_name": "Ada",
        }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        asked = dict(parse_qsl(urlsplit(self.path).query))
        code = secrets.token_hex(8)
        self.server.grants[code] = asked
        answer = {"code": code} if self.server.consents else {"error": "access_denied"}
        query = urlencode({**answer, "state": asked["state"]})
        self.reply(302, {"Location": f"{asked['redirect_uri']}?{query}"})

    def do_POST(self):
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        asked = self.server.grants.pop(sent["code"], None)
        challenge = urlsafe_b64encode(sha256(sent["code_verifier"].encode()).digest()).rstrip(b"=")
        if (
            self.server.is_broken
            or asked is None
            or sent["client_secret"] != APP["secret"]
            or sent["redirect_uri"] != asked["redirect_uri"]
            or challenge.decode() != asked["code_challenge"]
        ):
            return self.reply(400, {})
        id_token = jwt.encode({**self.server.claims, "exp": time.time() + 60}, "k" * 32)
        body = json.dumps({"access_token": "unused", "id_token": id_token})
        return self.reply(200, {"Content-Type": "application/json"}, body.encode())

    def reply(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@contextmanager
def mock_google():
    """Turns Google sign-in on, against the mock. allauth reads the URLs at import, hence patch."""
    providers = {"google": {**settings.SOCIALACCOUNT_PROVIDERS["google"], "APP": APP}}
    with MockGoogle() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        urls = {"authorize_url": f"{server.url}/auth", "access_token_url": f"{server.url}/token"}
        try:
            with (
                override_settings(SOCIALACCOUNT_PROVIDERS=providers),
                patch.multiple(GoogleOAuth2Adapter, **urls),
            ):
                yield server
        finally:
            server.shutdown()
