import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import resleeve.server.store.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="CampaignRow",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=resleeve.server.store.models.new_id,
                        max_length=14,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("name", models.TextField()),
                ("ruleset", models.TextField()),
                ("options", models.TextField()),
                ("openness", models.TextField()),
                ("seq", models.BigIntegerField(default=0)),
                ("settled", models.BigIntegerField(default=0)),
                ("deleted", models.BooleanField(default=False)),
                ("arrived", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "db_table": "campaign",
            },
        ),
        migrations.CreateModel(
            name="CharacterRow",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=resleeve.server.store.models.new_id,
                        max_length=14,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("name", models.TextField()),
                ("npc", models.BooleanField(default=False)),
                ("hidden", models.BooleanField(default=False)),
                ("deleted", models.BooleanField(default=False)),
                ("revision", models.BigIntegerField(default=1)),
                ("portrait", models.TextField(default="")),
                ("document", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="store.campaignrow"),
                ),
            ],
            options={
                "db_table": "character",
            },
        ),
        migrations.CreateModel(
            name="JobRow",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=resleeve.server.store.models.new_id,
                        max_length=14,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("asker", models.TextField()),
                ("state", models.TextField(default="running")),
                ("beat", models.DateTimeField(default=django.utils.timezone.now)),
                ("report", models.TextField()),
            ],
            options={
                "db_table": "job",
            },
        ),
        migrations.CreateModel(
            name="LibraryRow",
            fields=[
                ("name", models.TextField(primary_key=True, serialize=False)),
                ("digest", models.TextField()),
                ("content", models.BinaryField()),
            ],
            options={
                "db_table": "library",
            },
        ),
        migrations.CreateModel(
            name="RefusalRow",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("created", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("message", models.TextField()),
            ],
            options={
                "db_table": "refusal",
            },
        ),
        migrations.CreateModel(
            name="SettingRow",
            fields=[
                ("name", models.TextField(primary_key=True, serialize=False)),
                ("value", models.TextField()),
            ],
            options={
                "db_table": "setting",
            },
        ),
        migrations.CreateModel(
            name="PortraitRow",
            fields=[
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="store.characterrow",
                    ),
                ),
                ("image", models.BinaryField()),
            ],
            options={
                "db_table": "portrait",
            },
        ),
        migrations.CreateModel(
            name="EntryRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.BigIntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("kind", models.TextField()),
                ("do", models.TextField(default="")),
                ("author", models.CharField(max_length=14, null=True)),
                ("secret", models.BooleanField(default=False)),
                ("rolled", models.BooleanField(default=False)),
                ("undone", models.BooleanField(default=False)),
                ("undoes", models.BigIntegerField(null=True)),
                ("batch", models.BigIntegerField(null=True)),
                ("key", models.CharField(max_length=64, null=True)),
                ("story", models.TextField()),
                ("action", models.BinaryField(null=True)),
                ("reply", models.BinaryField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="store.campaignrow"
                    ),
                ),
            ],
            options={
                "db_table": "entry",
            },
        ),
        migrations.CreateModel(
            name="MemberRow",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=resleeve.server.store.models.new_id,
                        max_length=14,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("name", models.TextField()),
                ("role", models.TextField()),
                ("guest", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="store.campaignrow"),
                ),
            ],
            options={
                "db_table": "member",
            },
        ),
        migrations.AddField(
            model_name="characterrow",
            name="owner",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, to="store.memberrow"
            ),
        ),
        migrations.CreateModel(
            name="TokenRow",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=resleeve.server.store.models.new_id,
                        max_length=14,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("kind", models.TextField()),
                ("label", models.TextField(default="")),
                ("expires", models.DateTimeField(null=True)),
                (
                    "member",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="store.memberrow"
                    ),
                ),
            ],
            options={
                "db_table": "token",
            },
        ),
        migrations.CreateModel(
            name="ParticipantRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.BigIntegerField()),
                ("stands", models.BooleanField(default=False)),
                ("made", models.BooleanField(default=False)),
                ("before", models.BinaryField(null=True)),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="store.characterrow"
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="store.entryrow",
                    ),
                ),
            ],
            options={
                "db_table": "touch",
            },
        ),
        migrations.CreateModel(
            name="DocumentRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.TextField()),
                ("key", models.TextField()),
                ("shared", models.BooleanField()),
                ("revision", models.BigIntegerField()),
                ("content", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="store.campaignrow"
                    ),
                ),
            ],
            options={
                "db_table": "document",
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "kind", "key"), name="document_once")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="entryrow",
            constraint=models.UniqueConstraint(fields=("campaign", "seq"), name="entry_in_order"),
        ),
        migrations.AddConstraint(
            model_name="entryrow",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key__isnull", False)), fields=("key",), name="entry_once"
            ),
        ),
        migrations.AddIndex(
            model_name="participantrow",
            index=models.Index(fields=["character", "entry"], name="touch_by_character"),
        ),
        migrations.AddIndex(
            model_name="participantrow",
            index=models.Index(fields=["character", "revision"], name="touch_by_revision"),
        ),
    ]
