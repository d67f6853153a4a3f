import secrets
from datetime import datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ValidationError
from django.db import DatabaseError, ProgrammingError, models
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.errors import Barred, Gone
from accounts.formats import written
from accounts.names import NAME_LIMIT

MOST_QUIET_HOURS = 10
LABEL_LIMIT = 40
MOST_FORMER_NAMES = 10


def new_key() -> str:
    return secrets.token_hex(16)


class Person(AbstractBaseUser):
    """A player. One with no confirmed address is a guest. Nobody has a password."""

    password = None  # type: ignore[assignment]

    name = models.CharField(max_length=NAME_LIMIT)
    former_names = models.JSONField(default=list, editable=False, help_text="To erase them too.")
    email = models.EmailField(blank=True, help_text="Only ever a confirmed address.")
    unconfirmed_email = models.EmailField(blank=True, db_index=True)
    google_id = models.CharField(
        max_length=255, blank=True, help_text="The Google account that has proved this address."
    )
    joined_at = models.DateTimeField(default=timezone.now)

    time_zone = models.CharField(max_length=64, default="UTC")
    time_zone_is_chosen = models.BooleanField(default=False)
    language = models.CharField(max_length=10, blank=True, help_text="With none, the site's.")
    language_is_chosen = models.BooleanField(default=False)
    quiet_from = models.TimeField(default=time(22))
    quiet_until = models.TimeField(default=time(8))
    away_until = models.DateTimeField(null=True, blank=True, help_text="Stand-ins play until then.")

    # What they have equipped, by its key in the catalog.
    token = models.CharField(max_length=20, default="teapot")
    board = models.CharField(max_length=20, default="town")
    dice = models.CharField(max_length=20, default="plain")
    color = models.CharField(max_length=8, blank=True, help_text="Their first, or their choice.")

    is_staff = models.BooleanField(default=False)
    is_banned = models.BooleanField(default=False)
    barred_until = models.DateTimeField(null=True, blank=True)
    barred_reason = models.TextField(blank=True)

    # A new sign_in_key ends every session. A new link_key voids the private link and its sessions.
    sign_in_key = models.CharField(max_length=32, default=new_key, editable=False)
    link_key = models.CharField(max_length=32, default=new_key, editable=False)
    rescue_key = models.CharField(max_length=32, default=new_key, editable=False)
    link_was_shown = models.BooleanField(default=False, help_text="So someone may have kept it.")
    unreachable_since = models.DateTimeField(null=True, help_text="A guest with no way in.")

    USERNAME_FIELD = EMAIL_FIELD = "email"

    # Set on `request.user` in a browser that came by a private or rescue link.
    came_by_link = False

    class Meta:
        verbose_name_plural = "people"
        constraints = [
            models.UniqueConstraint(
                fields=["email"], condition=~Q(email=""), name="one_person_per_address"
            ),
            models.CheckConstraint(condition=Q(email=Lower("email")), name="address_is_lower_case"),
        ]
        indexes = [models.Index(fields=["email"], name="person_by_address")]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if "name" in (fields := options.get("update_fields") or ()):
            name, earlier = Person.objects.values_list("name", "former_names").get(pk=self.pk)
            if name != self.name:
                self.former_names = list(dict.fromkeys([name, *earlier]))[:MOST_FORMER_NAMES]
                options["update_fields"] = [*fields, "former_names"]
        try:
            super().save(**options)
        except DatabaseError as error:
            # Django itself raises this, with no cause, when there is no row left to update.
            if fields and error.__cause__ is None and not isinstance(error, ProgrammingError):
                raise Gone from error
            raise

    def get_short_name(self) -> str:
        return self.name

    def clean(self) -> None:
        start, end = (t.hour * 60 + t.minute for t in (self.quiet_from, self.quiet_until))
        if (end - start) % (24 * 60) > MOST_QUIET_HOURS * 60:
            message = _("Quiet hours can last at most %(hours)d hours.")
            raise ValidationError({"quiet_until": message % {"hours": MOST_QUIET_HOURS}})

    @property
    def is_guest(self) -> bool:
        return not self.email

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def is_away(self) -> bool:
        return self.back_at(timezone.now()) is not None

    def back_at(self, now: datetime) -> datetime | None:
        """None unless they are away at that time."""
        return self.away_until if self.away_until and self.away_until > now else None

    @property
    def is_barred(self) -> bool:
        return self.is_banned or bool(self.barred_until and self.barred_until > timezone.now())

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        return not self.is_barred

    @property
    def is_moderator(self) -> bool:
        return self.is_staff and not (self.is_guest or self.is_barred or self.came_by_link)

    def has_perm(self, perm: str, obj: object = None) -> bool:
        """Nobody holds model permissions: each admin screen admits `is_moderator` itself."""
        return False

    def has_module_perms(self, app_label: str) -> bool:
        return False

    def refuse_if_barred(self) -> None:
        if not self.is_barred:
            return
        facts = {"reason": self.barred_reason}
        if self.is_banned:
            raise Barred(_("A moderator banned this account. The reason: %(reason)s") % facts)
        until = timezone.localtime(self.barred_until, self.zone)
        facts["until"] = written(until, "date time zone")
        raise Barred(
            _("A moderator suspended this account until %(until)s. The reason: %(reason)s") % facts
        )

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        keys = self.sign_in_key + (self.link_key if self.came_by_link else "")
        return salted_hmac("accounts.session", keys, secret, algorithm="sha256").hexdigest()


class Block(models.Model):
    """`blocked` cannot join the rooms of `blocker`."""

    blocker = models.ForeignKey(Person, models.CASCADE, related_name="blocking")
    blocked = models.ForeignKey(Person, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_per_pair"),
            models.CheckConstraint(condition=~Q(blocker=F("blocked")), name="no_self_block"),
        ]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"


class Mute(models.Model):
    """`muter` does not see what `muted` says."""

    muter = models.ForeignKey(Person, models.CASCADE, related_name="muting")
    muted = models.ForeignKey(Person, models.CASCADE, related_name="muted_by")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["muter", "muted"], name="one_mute_per_pair"),
            models.CheckConstraint(condition=~Q(muter=F("muted")), name="no_self_mute"),
        ]

    def __str__(self) -> str:
        return f"{self.muter} mutes {self.muted}"


class ApiToken(models.Model):
    person = models.ForeignKey(Person, models.CASCADE, related_name="api_tokens")
    label = models.CharField(max_length=LABEL_LIMIT)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label


class CoinEntry(models.Model):
    """A row of the ledger: coins earned in a game's seat, or spent on an item."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="coin_entries")
    at = models.DateTimeField(default=timezone.now)
    amount = models.IntegerField()
    game = models.UUIDField(null=True)
    seat = models.PositiveSmallIntegerField(null=True)
    item = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="paid_once"),
            models.UniqueConstraint(
                fields=["person", "item"], condition=~Q(item=""), name="bought_once"
            ),
            models.CheckConstraint(
                condition=Q(amount__gt=0, game__isnull=False, seat__isnull=False, item="")
                | Q(amount__lt=0, game=None, item__gt=""),
                name="earned_or_spent",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.amount:+} coins"
