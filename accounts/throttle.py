"""Rate limits: counted in Redis when there is one, and in this process otherwise."""

import ipaddress
import logging
import math
import time
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from typing import TypeVar

import limits
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import ngettext
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from redis.backoff import NoBackoff
from redis.retry import Retry

from accounts.errors import UserError

logger = logging.getLogger(__name__)
T = TypeVar("T")

REDIS_REST_SECONDS = 10


class Throttled(UserError):
    code = "rate_limited"
    status = 429

    def __init__(self, retry_after: int) -> None:
        self.retry_after = retry_after
        if retry_after < 90:
            count = retry_after
            message = ngettext(
                "That is too many in a short time. Try again in %(count)d second.",
                "That is too many in a short time. Try again in %(count)d seconds.",
                count,
            )
        else:
            count = math.ceil(retry_after / 60)
            message = ngettext(
                "That is too many in a short time. Try again in %(count)d minute.",
                "That is too many in a short time. Try again in %(count)d minutes.",
                count,
            )
        super().__init__(message % {"count": count})


class _Counters:
    """While Redis is down each process counts for itself, so limits loosen but still hold."""

    def __init__(self, redis_url: str) -> None:
        self.local = FixedWindowRateLimiter(MemoryStorage())
        self.shared: RateLimiter | None = None
        self.resting_until = 0.0
        if redis_url:
            options = {
                "socket_timeout": 1,
                "socket_connect_timeout": 1,
                "retry": Retry(NoBackoff(), 1),
            }
            storage = RedisStorage(redis_url, wrap_exceptions=True, **options)  # type: ignore[arg-type]
            self.shared = FixedWindowRateLimiter(storage)

    def ask(self, question: Callable[[RateLimiter], T]) -> T:
        if self.shared and time.monotonic() >= self.resting_until:
            try:
                return question(self.shared)
            except StorageError:
                logger.warning("Redis is not answering; counting rate limits in this process.")
                self.resting_until = time.monotonic() + REDIS_REST_SECONDS
        return question(self.local)


_counters = cache(_Counters)


class Limit:
    """A rate such as "10/minute", counted apart for each key. Declare it where it is used."""

    def __init__(self, rate: str, name: str) -> None:
        self.rate = limits.parse(rate)
        self.name = name

    def hit(self, key: object) -> None:
        """Count one use, or raise Throttled."""
        self._require(FixedWindowRateLimiter.hit, key)

    def check(self, key: object) -> None:
        """Raise Throttled if the limit is used up, without counting."""
        self._require(FixedWindowRateLimiter.test, key)

    def _require(self, allows: Callable[..., bool], key: object) -> None:
        # Keys can be addresses, which have no business in Redis.
        bucket = (self.rate, self.name, sha256(ascii(str(key)).encode()).hexdigest()[:32])
        counters = _counters(settings.REDIS_URL)
        if not counters.ask(lambda limiter: allows(limiter, *bucket)):
            window = counters.ask(lambda limiter: limiter.get_window_stats(*bucket))
            raise Throttled(max(1, math.ceil(window.reset_time - time.time())))


def reset_all() -> None:
    counters = _counters(settings.REDIS_URL)
    counters.local.storage.reset()
    counters.ask(lambda limiter: limiter.storage.reset())


def client_ip(request: HttpRequest) -> str:
    """The caller's address; for IPv6 its /64, since one household holds all of that."""
    try:
        address = ipaddress.ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
