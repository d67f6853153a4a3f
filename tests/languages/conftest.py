import pytest
from django.utils import translation

from tests.languages import made_up


@pytest.fixture(scope="session")
def locales(tmp_path_factory):
    return made_up.install(tmp_path_factory.mktemp("locale"))


@pytest.fixture
def installed(db, settings, locales):
    settings.LOCALE_PATHS = [locales]
    settings.LANGUAGES = [("en", "English"), (made_up.CODE, "Ελληνικά"), ("pt-br", "português")]
    yield
    translation.activate("en")
