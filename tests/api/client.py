import json

from django.test import Client

from accounts import tokens


class ApiClient:
    def __init__(self, person):
        self.client = Client(headers={"Authorization": f"Bearer {tokens.issue(person, 'tests')}"})

    def get(self, path):
        return self.client.get(f"/api/{path}")

    def post(self, path, body=None, key=None, method="POST"):
        text = body if isinstance(body, str | bytes) else json.dumps(body or {})
        headers = {} if key is None else {"Idempotency-Key": key}
        return self.client.generic(
            method, f"/api/{path}", text, "application/json", headers=headers
        )
