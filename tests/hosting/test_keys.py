import pytest
from django.core.management import CommandError

from notifications.models import Device
from rentparty import keys
from tests.support.people import client_for, make_person

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("setting", ["SECRET_KEY", "VAPID_PRIVATE_KEY"])
def test_a_key_may_change_only_while_nothing_depends_on_it(settings, setting):
    keys.record()
    old = getattr(settings, setting)
    setattr(settings, setting, old[::-1])
    keys.require_unchanged()
    Device.objects.create(person=make_person(), endpoint="anywhere")
    with pytest.raises(CommandError, match=setting):
        keys.require_unchanged()
    setattr(settings, setting, old)
    keys.require_unchanged()


def test_a_database_from_before_fingerprints_is_judged_by_its_sessions(settings):
    client_for(make_person())
    keys.require_unchanged()
    settings.SECRET_KEY = settings.SECRET_KEY[::-1]
    with pytest.raises(CommandError, match="guests would lose their seats"):
        keys.require_unchanged()
