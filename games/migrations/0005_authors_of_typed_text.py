import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0004_declared_outages'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='report',
            name='quoted',
            field=models.TextField(blank=True, help_text="The accused's notes to the reporter, then."),
        ),
        migrations.AddField(
            model_name='table',
            name='opened_by',
            field=models.ForeignKey(help_text='Who chose the title.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='table',
            name='pause_note_by',
            field=models.PositiveSmallIntegerField(help_text="Its author's seat.", null=True),
        ),
    ]
