"""The cache holds only what can be lost, so a Redis that is down reads as an empty one."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

logger = logging.getLogger(__name__)

REST_SECONDS = 2
_WHEN_DOWN: dict[str, Callable[..., Any]] = {
    "add": lambda *args: True,
    "get": lambda key, default: default,
    "get_many": lambda keys: {},
}


class FailSafeClient:
    resting_until = 0.0

    def __init__(self, client: RedisCacheClient) -> None:
        self._client = client

    def __getattr__(self, name: str) -> Callable[..., Any]:
        def call(*args: Any) -> Any:
            if time.monotonic() >= self.resting_until:
                try:
                    return getattr(self._client, name)(*args)
                except RedisError as error:
                    logger.warning("The cache is not answering: %s", type(error).__name__)
                    self.resting_until = time.monotonic() + REST_SECONDS
            return _WHEN_DOWN[name](*args) if name in _WHEN_DOWN else False

        return call


class FailSafeRedisCache(RedisCache):
    # Django makes a backend for each request under ASGI; they share one client and its pool.
    _clients: dict[str, FailSafeClient] = {}

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        if server not in self._clients:
            self._clients[server] = FailSafeClient(RedisCacheClient([server], **params["OPTIONS"]))
        self._cache = self._clients[server]  # type: ignore[assignment]
