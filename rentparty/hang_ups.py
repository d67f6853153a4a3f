"""A second tap makes a browser hang up on its first post, and Django would then cancel that one.

Its view would still run to the end, but no session would be saved and no answer kept.
"""

import asyncio
from typing import Any


def finish_posts(app: Any) -> Any:
    async def finishing(scope: dict[str, Any], receive: Any, send: Any) -> None:
        has_body = False

        async def until_the_body_ends() -> Any:
            nonlocal has_body
            if has_body:
                await asyncio.Future()  # Django cancels this wait once it has answered.
            message = await receive()
            has_body = not message.get("more_body")
            return message

        await app(scope, until_the_body_ends if scope["method"] == "POST" else receive, send)

    return finishing
