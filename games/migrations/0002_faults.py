from django.db import migrations, models
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce


def count_outages(apps, schema_editor):
    """A table has been given every outage that ended by its `credited_until`."""
    outages = apps.get_model("games", "Outage").objects.filter(end__lte=OuterRef("credited_until"))
    last = Subquery(outages.order_by("-pk").values("pk")[:1])
    apps.get_model("games", "Table").objects.update(last_outage=Coalesce(last, 0))


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0001_initial'),
    ]

    operations = [
        migrations.AlterModelOptions(
            name='outage',
            options={'ordering': ['id']},
        ),
        migrations.AddField(
            model_name='outage',
            name='cause',
            field=models.CharField(choices=[('down', 'The server was down'), ('unreachable', 'Its public address did not lead here'), ('storage', 'Moves could not be stored'), ('clock_step', 'Its clock jumped'), ('declared', 'Declared afterwards')], default='down', max_length=12),
        ),
        migrations.AddField(
            model_name='pulse',
            name='address',
            field=models.TextField(blank=True, help_text='The public address that is checked.'),
        ),
        migrations.AddField(
            model_name='pulse',
            name='address_check',
            field=models.CharField(choices=[('off', 'Off'), ('unproven', 'Unproven'), ('trusted', 'Trusted'), ('contradicted', 'Contradicted')], default='off', max_length=12),
        ),
        migrations.AddField(
            model_name='pulse',
            name='down_cause',
            field=models.CharField(choices=[('down', 'The server was down'), ('unreachable', 'Its public address did not lead here'), ('storage', 'Moves could not be stored'), ('clock_step', 'Its clock jumped'), ('declared', 'Declared afterwards')], default='down', max_length=12),
        ),
        migrations.AddField(
            model_name='pulse',
            name='instance',
            field=models.CharField(blank=True, help_text='Tells this site from a copy. New at each start.', max_length=32),
        ),
        migrations.AddField(
            model_name='pulse',
            name='reached_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='pulse',
            name='store_failed_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='pulse',
            name='store_failed_since',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='pulse',
            name='unreached_since',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='pulse',
            name='why_unreached',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='table',
            name='last_outage',
            field=models.PositiveBigIntegerField(default=0, help_text='The last one applied.'),
        ),
        migrations.RunPython(count_outages),
    ]
