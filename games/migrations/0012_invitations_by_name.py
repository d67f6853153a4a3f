import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def name_the_people(apps, schema_editor):
    """An invitation pointed at a seat of the finished game, and so did its nudge's key."""
    database = schema_editor.connection.alias
    invitations = apps.get_model('games', 'Invitation').objects.using(database)
    notices = apps.get_model('notifications', 'Notice').objects.using(database)
    seen = set()
    for one in list(invitations.select_related('seat', 'table').order_by('pk')):
        seat = one.seat
        nudge = notices.filter(key=f'{seat.table_id.hex}:{seat.number}:rematch', is_open=True)
        if seat.person_id is None or (one.table_id, seat.person_id) in seen:
            one.delete()
            continue
        seen.add((one.table_id, seat.person_id))
        one.person_id, one.sender_id, one.rematch_of_id = seat.person_id, one.table.host_id, seat.table_id
        one.token, one.color = seat.token, seat.color
        one.save()
        if one.table.status == 'lobby':
            nudge.update(key=f'{one.table_id.hex}:{one.pk}:invitation')
    if schema_editor.connection.vendor == 'postgresql':
        # It alters no table that has checks pending.
        schema_editor.execute('SET CONSTRAINTS ALL IMMEDIATE')


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0011_stand_ins'),
        ('notifications', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(model_name='invitation', name='invite_once'),
        migrations.AddField(
            model_name='invitation',
            name='person',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='invitation',
            name='sender',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='invitations_sent', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='invitation',
            name='rematch_of',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='games.table'),
        ),
        migrations.AddField(
            model_name='invitation',
            name='token',
            field=models.CharField(default='', max_length=20),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name='invitation',
            name='color',
            field=models.CharField(blank=True, help_text="The last game's, at a rematch.", max_length=8),
        ),
        migrations.AddField(
            model_name='invitation',
            name='is_hidden',
            field=models.BooleanField(default=False, help_text='From its person, by a block. The lobby sees no difference.'),
        ),
        migrations.RunPython(name_the_people, migrations.RunPython.noop),
        migrations.RemoveField(model_name='invitation', name='seat'),
        migrations.AlterField(
            model_name='invitation',
            name='person',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddConstraint(
            model_name='invitation',
            constraint=models.UniqueConstraint(fields=('table', 'person'), name='invite_once'),
        ),
    ]
