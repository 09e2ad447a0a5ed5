import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.club.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0005_puzzle_goal"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="EntryCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=accounts.club.models.new_code,
                        help_text="Keep this one, or write your own. Case, spaces and dashes do not count.",
                        max_length=32,
                        unique=True,
                        verbose_name="invitation code",
                    ),
                ),
                (
                    "label",
                    models.CharField(
                        help_text="For your own eyes.", max_length=60, verbose_name="who it is for"
                    ),
                ),
                (
                    "most_uses",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Empty for any number.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(1000000)],
                        verbose_name="how many may use it",
                    ),
                ),
                (
                    "expires_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="good until"),
                ),
                (
                    "is_withdrawn",
                    models.BooleanField(
                        default=False,
                        help_text="Those who have used it stay members.",
                        verbose_name="withdrawn",
                    ),
                ),
                (
                    "uses",
                    models.PositiveIntegerField(
                        default=0, editable=False, verbose_name="times used"
                    ),
                ),
            ],
            options={
                "verbose_name": "invitation code",
                "verbose_name_plural": "invitation codes",
                "default_permissions": ["view", "add", "change"],
            },
        ),
        migrations.CreateModel(
            name="Gift",
            fields=[],
            options={
                "verbose_name": "gift of coins",
                "verbose_name_plural": "gifts of coins",
                "proxy": True,
                "default_permissions": ["view", "add"],
                "indexes": [],
                "constraints": [],
            },
            bases=("accounts.transfer",),
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("admitted", "Member"),
                            ("refused", "Kept out"),
                        ],
                        db_index=True,
                        max_length=8,
                        verbose_name="status",
                    ),
                ),
                (
                    "introduction",
                    models.CharField(blank=True, max_length=200, verbose_name="introduction"),
                ),
                ("changed_at", models.DateTimeField(verbose_name="time")),
                (
                    "code",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="club.entrycode",
                        verbose_name="invitation code",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="operator",
                    ),
                ),
            ],
            options={
                "verbose_name": "member or applicant",
                "verbose_name_plural": "members and applications",
                "permissions": [("decide_membership", "Admit players and keep them out")],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "name_zh",
                    models.CharField(
                        blank=True, max_length=24, verbose_name="the site's name in Chinese"
                    ),
                ),
                (
                    "name_en",
                    models.CharField(
                        blank=True,
                        help_text="If only one name is given, both languages use it.",
                        max_length=32,
                        verbose_name="the site's name in English",
                    ),
                ),
                (
                    "notice_zh",
                    models.CharField(blank=True, max_length=300, verbose_name="notice in Chinese"),
                ),
                (
                    "notice_en",
                    models.CharField(
                        blank=True,
                        help_text="Shown at once at the top of every page, to those who may come.",
                        max_length=300,
                        verbose_name="notice in English",
                    ),
                ),
                (
                    "door",
                    models.CharField(
                        choices=[
                            ("anyone", "Anyone"),
                            ("registered", "Registered players"),
                            ("code", "By invitation code"),
                            ("approval", "By approval"),
                        ],
                        default="anyone",
                        max_length=16,
                        verbose_name="who may come",
                    ),
                ),
                (
                    "door_note",
                    models.CharField(
                        blank=True,
                        help_text="Shown at the entrance of a closed site: whom to ask for a code, say.",
                        max_length=300,
                        verbose_name="words for strangers",
                    ),
                ),
                ("maintenance_since", models.DateTimeField(editable=False, null=True)),
                ("maintenance_note", models.CharField(blank=True, editable=False, max_length=100)),
            ],
            options={
                "verbose_name": "name, notice and who may come",
                "verbose_name_plural": "name, notice and who may come",
                "default_permissions": ["view", "change"],
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site")
                ],
            },
        ),
        migrations.CreateModel(
            name="Maintenance",
            fields=[],
            options={
                "verbose_name": "maintenance",
                "verbose_name_plural": "maintenance",
                "proxy": True,
                "default_permissions": ["change"],
                "indexes": [],
                "constraints": [],
            },
            bases=("club.sitesettings",),
        ),
    ]
