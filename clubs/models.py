import secrets
import uuid
from datetime import datetime

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from accounts.catalog import COLORS
from clubs.rules.rating import Skill
from games import titles
from games.actions.rooms import Room
from games.codes import ALPHABET
from games.models import Intervention, Table
from games.rulesets.phrase import phrase

NAME_LIMIT = 40
CODE_LENGTH = 12
SEASON_TITLE = titles.add_stock(phrase("Season {number}"))
ROUND_TITLE = titles.add_stock(phrase("Round {round}, table {table}"))
FINAL_TITLE = titles.add_stock(phrase("The final"))


def new_code() -> str:
    """Longer than a room's, since it lasts for years."""
    return "".join(secrets.choice(ALPHABET) for _place in range(CODE_LENGTH))


class Club(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=NAME_LIMIT)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    closed_at = models.DateTimeField(null=True, help_text="By a moderator.")
    last_result = models.PositiveIntegerField(default=0, help_text="The latest game's number.")
    interventions = models.ManyToManyField(Intervention, related_name="+")

    class Meta:
        verbose_name = gettext_lazy("club")
        verbose_name_plural = gettext_lazy("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.pk])

    @property
    def invite_url(self) -> str:
        return settings.PUBLIC_URL + reverse("club_invite", args=[self.code])

    @property
    def topic(self) -> str:
        """For its nudges, its channel and muting."""
        return f"club:{self.pk.hex}"


class MemberQuerySet(models.QuerySet["Member"]):
    def active(self) -> "MemberQuerySet":
        return self.filter(status=Member.Status.ACTIVE)


class Member(models.Model):
    """Someone's place in a club. It outlasts their leaving, and their account, as results do."""

    class Status(models.TextChoices):
        ACTIVE = "active"
        LEFT = "left"
        REMOVED = "removed"

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships"
    )
    status = models.CharField(max_length=8, choices=Status, default=Status.ACTIVE)
    is_organizer = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    namesakes = models.PositiveSmallIntegerField(
        default=0, help_text="How many earlier members have a name that looks the same."
    )

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "person"], name="member_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.person is None:
            return gettext("Former member")
        return f"{self.person.name} ({self.namesakes + 1})" if self.namesakes else self.person.name

    @property
    def color(self) -> str:
        """Someone who has yet to play has none of their own."""
        return (self.person and self.person.color) or list(COLORS)[self.pk % len(COLORS)]

    @property
    def is_active(self) -> bool:
        return self.status == Member.Status.ACTIVE


class Timed(models.Model):
    """A row that the sweep wakes. `clubs.actions.timers` keeps its deadline."""

    deadline = models.DateTimeField(null=True)
    timed_from = models.DateTimeField(default=timezone.now)
    last_outage = models.PositiveBigIntegerField(default=0, help_text="The last one given back.")
    wake_at = models.DateTimeField(null=True, help_text="The deadline, or sooner if there is news.")

    class Meta:
        abstract = True
        indexes = [
            models.Index(
                fields=["wake_at"], condition=Q(wake_at__isnull=False), name="%(class)s_to_wake"
            )
        ]


class Season(Timed):
    """Its deadline is the start of its next round."""

    class Status(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=NAME_LIMIT)
    options = models.TextField(help_text="Its tables' `Room`, as JSON.")
    rounds = models.PositiveSmallIntegerField(help_text="Not counting the final.")
    days_between = models.PositiveSmallIntegerField()
    table_size = models.PositiveSmallIntegerField()
    has_final = models.BooleanField()
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    round = models.PositiveSmallIntegerField(default=0, help_text="The latest to have begun.")
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])

    @property
    def title(self) -> str:
        """In the reader's language, unless it was typed."""
        return titles.shown(self.name)

    @property
    def room(self) -> Room:
        return msgspec.json.decode(self.options, type=Room)

    @property
    def final_round(self) -> int:
        return self.rounds + 1

    @property
    def round_numbers(self) -> range:
        return range(1, self.final_round + self.has_final)

    @property
    def next_round_at(self) -> datetime | None:
        return self.deadline if self.has_rounds_to_come or self.has_final_to_come else None

    @property
    def has_rounds_to_come(self) -> bool:
        return self.round < self.rounds

    @property
    def has_final_to_come(self) -> bool:
        return self.has_final and self.can_be_replanned

    @property
    def can_be_replanned(self) -> bool:
        return self.round < self.final_round and self.status != Season.Status.FINISHED


class Entry(models.Model):
    """A member who signed up for a season, and their row of its standings."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="entries")
    has_withdrawn = models.BooleanField(default=False)
    sits_out = models.PositiveSmallIntegerField(null=True, help_text="The round.")

    # The season's placings are the truth. These are what they add up to.
    place = models.PositiveSmallIntegerField(default=1)
    points = models.FloatField(default=0)
    played = models.PositiveSmallIntegerField(default=0)
    wins = models.PositiveSmallIntegerField(default=0)
    opposition = models.FloatField(default=0, help_text="The average points of the opponents.")
    is_champion = models.BooleanField(default=False)

    class Meta:
        ordering = ["place", "pk"]
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["season", "member"], name="enter_once")]
        indexes = [models.Index(fields=["season", "place", "id"], name="season_standings")]

    def __str__(self) -> str:
        return f"{self.member} in {self.season}"


class ClubGame(Timed):
    """A table of a club's.

    Its deadline is when CPUs fill an open table, or when the scores decide a season's.
    """

    class Stage(models.TextChoices):
        OPEN = "open"
        PLAYING = "playing"
        OVER = "over"
        CLOSED = "closed"

    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="games", db_index=False)
    game = models.CharField(max_length=20)
    season = models.ForeignKey(
        Season, models.CASCADE, null=True, related_name="games", db_index=False
    )
    round = models.PositiveSmallIntegerField(null=True)
    is_final = models.BooleanField(default=False)
    is_rated = models.BooleanField()
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.OPEN)
    number = models.PositiveIntegerField(null=True, help_text="The order of the club's results.")
    counted_version = models.PositiveIntegerField(null=True, help_text="The table's, at its end.")

    class Meta(Timed.Meta):
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="results_in_order")]
        indexes = [
            *Timed.Meta.indexes,
            models.Index(fields=["club", "stage", "id"], name="club_games_by_stage"),
            models.Index(fields=["season", "round", "id"], name="season_games"),
        ]

    def __str__(self) -> str:
        return str(self.table_id)

    @property
    def scores_points(self) -> bool:
        return self.season_id is not None and not self.is_final


class Placing(models.Model):
    """A member's seat in a club's game and, once it is over, how they did."""

    game = models.ForeignKey(ClubGame, models.CASCADE, related_name="placings", db_index=False)
    seat = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.CASCADE, related_name="placings")
    place = models.PositiveSmallIntegerField(null=True)
    points = models.FloatField(default=0)
    won = models.BooleanField(default=False)
    forfeited = models.BooleanField(default=False)
    stood_in = models.BooleanField(default=False, help_text="A stand-in played most of it.")
    rating_change = models.IntegerField(null=True)

    class Meta:
        ordering = ["game_id", "seat"]
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="placed_once")]

    def __str__(self) -> str:
        return f"{self.member} at {self.game}"


class Record(models.Model):
    """What a member's placings in one game add up to."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="records", db_index=False)
    game = models.CharField(max_length=20)
    played = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    mu = models.FloatField(default=Skill().mu)
    sigma = models.FloatField(default=Skill().sigma)
    rating = models.IntegerField(null=True, help_text="Null until their first rated game.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "game"], name="one_record")]

    def __str__(self) -> str:
        return f"{self.member} at {self.game}"
