from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='person',
            name='former_names',
            field=models.JSONField(default=list, editable=False, help_text='To erase them too.'),
        ),
        migrations.AddField(
            model_name='person',
            name='google_id',
            field=models.CharField(blank=True, help_text='The Google account that has proved this address.', max_length=255),
        ),
        # Nobody knows who has already kept their link, so everyone may have.
        migrations.AddField(
            model_name='person',
            name='link_was_shown',
            field=models.BooleanField(default=True, help_text='So someone may have kept it.'),
        ),
        migrations.AlterField(
            model_name='person',
            name='link_was_shown',
            field=models.BooleanField(default=False, help_text='So someone may have kept it.'),
        ),
        migrations.AddField(
            model_name='person',
            name='unreachable_since',
            field=models.DateTimeField(help_text='A guest with no way in.', null=True),
        ),
    ]
