import gc
import os
from importlib import import_module

import pytest
from django.conf import settings as django_settings
from django.core.cache import cache
from django.utils import translation
from hypothesis import HealthCheck, settings

from accounts import throttle
from notifications import presence

pytest_plugins = [
    "tests.support.browser",
    "tests.support.luck",
    "tests.support.parallel",
    "tests.support.server",
    "tests.support.smtp",
    "tests.support.sockets",
    "tests.support.tables",
]

_STORING_FIXTURES = {"db", "transactional_db", "django_db_setup", "serve"}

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


def pytest_sessionstart():
    """Only `site` serves static files. Each test client would index them all anew."""
    import_module("rentparty.asgi")
    django_settings.MIDDLEWARE = [
        name for name in django_settings.MIDDLEWARE if not name.startswith("servestatic.")
    ]


def pytest_itemcollected(item):
    """Pure rules use no database, and a browser sees the same pages whichever is behind them."""
    fixtures = set(item.fixturenames)
    stores = item.get_closest_marker("django_db") or fixtures & _STORING_FIXTURES
    if (stores and "phone" not in fixtures) or "shared_stack" in item.path.parts:
        item.add_marker("stack")


def pytest_collection_finish():
    """As in `serve`, the collector need not keep looking through what has been imported."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _nothing_carries_over():
    throttle.reset_all()
    cache.clear()
    translation.deactivate()  # A test client leaves its last page's language active.
    presence._note_once.cache_clear()
