"""Moves backups out of the characters' documents, and adds the columns for the table's own state.

Earlier journal entries stay as they are.
"""

import json
from typing import Any

from django.db import migrations, models

from resleeve.server.store.stored_character import StoredCharacter


def move_backups(apps: Any, editor: Any) -> None:
    characters = apps.get_model("store", "CharacterRow").objects
    # An SQLite file has been copied whole. Here the one table whose rows change is kept beside the others.
    if editor.connection.vendor == "postgresql" and characters.exists():
        editor.execute('CREATE TABLE character_before_version_2 AS TABLE "character"')
    for id in list(characters.filter(document__contains='"backups"').values_list("id", flat=True)):
        stored = StoredCharacter.of(json.loads(characters.get(pk=id).document))
        characters.filter(pk=id).update(document=stored.document)
        if stored.backups:
            apps.get_model("store", "BackupsRow").objects.create(character_id=id, changes=stored.backups)
    editor.connection.check_constraints()  # PostgreSQL alters no table whose checks are still deferred


class Migration(migrations.Migration):
    dependencies = (("store", "0001_initial"),)
    operations = (
        migrations.AddField("CampaignRow", "state", models.TextField(null=True)),
        migrations.AddField("EntryRow", "state_before", models.BinaryField(null=True)),
        migrations.CreateModel(
            "BackupsRow",
            [
                (
                    "character",
                    models.OneToOneField(
                        "store.CharacterRow", models.CASCADE, primary_key=True, serialize=False
                    ),
                ),
                ("changes", models.TextField()),
            ],
            options={"db_table": "character_backups"},
        ),
        migrations.RunPython(move_backups),
    )
