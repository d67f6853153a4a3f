"""Django fails on odd parameters in Content-Type, before any middleware runs, and in Accept.

Whatever this site reads is UTF-8, so of Content-Type's it needs only a multipart boundary.
"""

import json
import re
from email.message import Message
from typing import Any

_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")
_READS_AS_UTF_8 = ("utf-8", "utf8", "us-ascii")
_REFUSAL = {"error": "invalid", "message": "A form must be sent as UTF-8."}
# RFC 2231's, as in `name*=`, which belong to mail.
_EXTENDED_PARAMETER = re.compile(rb";[^;,=*]*\*[^;,]*")


def plain_content_type(app: Any) -> Any:
    async def cleaned(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = [
            (name, _EXTENDED_PARAMETER.sub(b"", value) if name == b"accept" else value)
            for name, value in scope["headers"]
            if name != b"content-type"
        ]
        if given := b",".join(value for name, value in scope["headers"] if name == b"content-type"):
            kind, parameters = _parse(given)
            charset = parameters.get("charset", "utf-8").lower()
            if scope["method"] == "POST" and kind in _FORMS and charset not in _READS_AS_UTF_8:
                await _refuse(send)
                return
            if re.fullmatch(r"[\w'()+,./:=? -]+", boundary := parameters.get("boundary", "")):
                kind += f'; boundary="{boundary}"'
            headers.append((b"content-type", kind.encode("latin-1", "replace")))
        await app(scope | {"headers": headers}, receive, send)

    return cleaned


def _parse(header: bytes) -> tuple[str, dict[str, str]]:
    message = Message()
    message["content-type"] = _EXTENDED_PARAMETER.sub(b"", header).decode("latin-1")
    return message.get_content_type(), dict(message.get_params([])[1:])


async def _refuse(send: Any) -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": 400, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps(_REFUSAL).encode()})
