import json

import django.db.models.deletion
from django.db import migrations, models


def note_dismissals(apps, schema_editor):
    """A snapshot now says why each seat was dismissed, and must stay what its log adds up to."""
    events = apps.get_model('games', 'Event').objects.using(schema_editor.connection.alias)
    tables = apps.get_model('games', 'Table').objects.using(schema_editor.connection.alias)
    telling = models.Q(facts__contains='table_dismissed') | models.Q(facts__contains='table_restored')
    for pk in list(tables.filter(snapshot__contains='"forfeited"').values_list('pk', flat=True)):
        dismissed = {}
        try:
            for facts in events.filter(telling, table=pk).order_by('number').values_list('facts', flat=True):
                for fact in json.loads(facts):
                    if fact['fact'] == 'table_dismissed':
                        dismissed |= dict.fromkeys(fact['seats'], fact['why'])
                    elif fact['fact'] == 'table_restored':
                        dismissed = {}
            state, game = json.loads(tables.get(pk=pk).snapshot)
        except ValueError:
            continue  # A damaged table is for `verify` to report.
        if dismissed:
            tables.filter(pk=pk).update(snapshot=json.dumps([state | {'dismissed': dismissed}, game]))


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0006_seat_link_version'),
    ]

    operations = [
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('status', models.CharField(choices=[('held', 'Held'), ('released', 'Released'), ('declined', 'Declined')], default='held', max_length=8)),
                ('seat', models.ForeignKey(help_text='At the finished game, so that the invitation follows it to an account.', on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.seat')),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='games.table')),
            ],
            options={
                'ordering': ['pk'],
                'constraints': [models.UniqueConstraint(fields=('table', 'seat'), name='invite_once')],
            },
        ),
        migrations.RunPython(note_dismissals, migrations.RunPython.noop),
    ]
