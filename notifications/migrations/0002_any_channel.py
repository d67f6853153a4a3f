from django.db import migrations, models


def gather(apps, schema_editor):
    for row in apps.get_model("notifications", "Preferences").objects.iterator():
        row.unwanted_kinds = {"push": row.no_push, "mail": row.no_mail}
        row.save(update_fields=["unwanted_kinds"])


def split(apps, schema_editor):
    for row in apps.get_model("notifications", "Preferences").objects.iterator():
        row.no_push, row.no_mail = (row.unwanted_kinds.get(key, []) for key in ("push", "mail"))
        row.save(update_fields=["no_push", "no_mail"])


class Migration(migrations.Migration):
    dependencies = [("notifications", "0001_initial")]

    operations = [
        migrations.AlterField(
            "delivery", "channel", models.TextField(help_text="The key of a channel in the registry.")
        ),
        migrations.AddField(
            "preferences",
            "unwanted_kinds",
            models.JSONField(default=dict, help_text="A list for each channel's key."),
        ),
        migrations.RunPython(gather, split),
        migrations.RemoveField("preferences", "no_push"),
        migrations.RemoveField("preferences", "no_mail"),
    ]
