from tests.local.conftest import _in_order  # noqa: F401
