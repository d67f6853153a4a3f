import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from accounts.models import Person
from notifications.models import Preferences
from tests.support.people import data_of, make_person

FIRST = ("notifications", "0001_initial")


@pytest.mark.django_db(transaction=True)
def test_choices_in_a_backup_with_a_column_for_each_channel_survive(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    pk, unsubscribed = make_person().pk, make_person("Ben").pk
    call_command("migrate", *FIRST, verbosity=0)
    try:
        old = (
            MigrationLoader(connection).project_state(FIRST).apps.get_model(FIRST[0], "Preferences")
        )
        old.objects.create(person_id=pk, no_push=["offer"], no_mail=["turn", "result"])
        everything = ["turn", "offer", "lobby", "pause", "strike", "result"]
        old.objects.create(person_id=unsubscribed, no_push=[], no_mail=everything)
        call_command("backup", tmp_path / "old.zip")
        call_command("restore", tmp_path / "old.zip", "--replace")
    finally:
        call_command("migrate", verbosity=0)

    wants = Preferences.objects.get(pk=unsubscribed).wants
    assert (wants("mention", "push"), wants("mention", "mail")) == (True, False)
    wants = Preferences.objects.get(pk=pk).wants
    assert (wants("turn", "push"), wants("turn", "mail")) == (True, False)
    exported = data_of(Person.objects.get(pk=pk))["nudges"]["switched_off"]
    assert list(exported.items()) == [("push", ["offer"]), ("mail", ["turn", "result"])]
