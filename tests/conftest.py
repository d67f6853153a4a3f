import os

import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from accounts import throttle
from notifications import presence

pytest_plugins = [
    "tests.support.browser",
    "tests.support.server",
    "tests.support.smtp",
    "tests.support.sockets",
    "tests.support.tables",
]

# Playwright's synchronous API runs an event loop, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _nothing_carries_over():
    throttle.reset_all()
    cache.clear()
    presence._note_once.cache_clear()
