from django.db import migrations, models


def keep_colors(apps, schema_editor):
    """Until now, a seat's number decided its color."""
    seats = apps.get_model('games', 'Seat').objects.using(schema_editor.connection.alias)
    for number, color in enumerate(['red', 'blue', 'green', 'purple', 'amber', 'slate']):
        seats.filter(number=number).update(color=color)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0008_table_fits_seats'),
    ]

    operations = [
        migrations.AddField(
            model_name='seat',
            name='color',
            field=models.CharField(default='', help_text='No two at a table have the same.', max_length=8),
            preserve_default=False,
        ),
        migrations.RunPython(keep_colors, migrations.RunPython.noop),
    ]
