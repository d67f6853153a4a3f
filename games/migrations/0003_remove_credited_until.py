from django.db import migrations


class Migration(migrations.Migration):
    """PostgreSQL cannot alter a table in the transaction that has just updated its rows."""

    dependencies = [("games", "0002_faults")]
    operations = [migrations.RemoveField(model_name="table", name="credited_until")]
