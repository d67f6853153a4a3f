"""The account page and its buttons."""

from copy import copy
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import lifecycle, links, tokens
from accounts.forms import ProfileForm, TokenForm
from accounts.models import MOST_QUIET_HOURS
from accounts.once import made_something
from accounts.qr import qr_svg
from accounts.throttle import Limit
from accounts.views.common import PersonRequest, posted, refusals_shown
from accounts.zones import browser_zone

PROFILE_CHANGES = Limit("20/hour", "profile-changes")


@never_cache
@login_required
def account(request: PersonRequest) -> HttpResponse:
    # The form gets a copy, because it writes even invalid values to its instance.
    form = ProfileForm(posted(request), instance=copy(request.user))
    if form.is_valid():
        with refusals_shown(form, "name"):
            PROFILE_CHANGES.hit(request.user.pk)
            form.save_with(browser_zone(request))
            messages.success(request, _("Saved."))
            return redirect("account")
    link = links.private_link(request.user)
    context = {
        "form": form,
        "now": timezone.localtime(),
        "most_quiet_hours": MOST_QUIET_HOURS,
        "private_link": link,
        "qr": qr_svg(link),
        "blocks": request.user.blocking.select_related("blocked").order_by("pk"),
        "mutes": request.user.muting.select_related("muted").order_by("pk"),
    }
    return render(request, "accounts/account.html", context)


@require_POST
@login_required
def replace_link(request: PersonRequest) -> HttpResponse:
    links.replace_private_link(request.user)
    auth.update_session_auth_hash(request, request.user)
    messages.success(request, _("You have a new private link. The old one no longer works."))
    return redirect("account")


@require_POST
@login_required
def sign_out_elsewhere(request: PersonRequest) -> HttpResponse:
    lifecycle.sign_out_everywhere(request.user)
    auth.update_session_auth_hash(request, request.user)
    messages.success(request, _("Every other browser is signed out."))
    return redirect("account")


@require_POST
@login_required
def unblock(request: PersonRequest, pk: int) -> HttpResponse:
    request.user.blocking.filter(blocked__pk=pk).delete()
    messages.success(request, _("Unblocked. They can join your rooms again."))
    return redirect("account")


@require_POST
@login_required
def unmute(request: PersonRequest, pk: int) -> HttpResponse:
    request.user.muting.filter(muted__pk=pk).delete()
    messages.success(request, _("Unmuted. You will see their messages again."))
    return redirect("account")


@never_cache
@login_required
def api_tokens(request: PersonRequest) -> HttpResponse:
    form = TokenForm(posted(request), request.user)
    context: dict[str, Any] = {"form": form, "tokens": request.user.api_tokens.all()}
    if form.is_valid():
        # A redirect would mean storing the token until the next request.
        context["new_token"] = tokens.issue(request.user, form.cleaned_data["label"])
        context["form"] = TokenForm(None, request.user)
        return made_something(render(request, "accounts/tokens.html", context))
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required
def revoke_token(request: PersonRequest, pk: int) -> HttpResponse:
    request.user.api_tokens.filter(pk=pk).delete()
    messages.success(request, _("The token is revoked."))
    return redirect("api_tokens")
