"""Django reads a whole body to disk before it checks the size, so this refuses it first."""

import json
from typing import Any

from django.conf import settings


def limit_size(app: Any) -> Any:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    refusal = {"error": "too_large", "message": f"A request can be {limit:,} bytes at most."}

    async def limited(scope: dict[str, Any], receive: Any, send: Any) -> None:
        received = 0

        async def counting() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
            headers = [(b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": "http.response.body", "body": json.dumps(refusal).encode()})
            return {"type": "http.disconnect"}

        await app(scope, counting, send)

    return limited
