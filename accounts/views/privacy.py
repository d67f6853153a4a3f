"""Changing the address, downloading one's data, and deleting the account."""

import msgspec
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import codes, lifecycle, sessions
from accounts.forms import AddressForm, GuestDeletionForm
from accounts.redirects import with_next
from accounts.throttle import Limit
from accounts.views.common import PersonRequest, posted, refusals_shown

DOWNLOADS = Limit("10/hour", "data-downloads")


@never_cache
@login_required
def change_address(request: PersonRequest) -> HttpResponse:
    if request.user.is_guest:
        return redirect("sign_in")
    if not sessions.is_fresh(request):
        return redirect(with_next("sign_in", request.path))
    form = AddressForm(posted(request))
    if form.is_valid():
        with refusals_shown(form, "email"):
            codes.send(request, form.cleaned_data["email"], "/", changes_address=True)
            return redirect("sign_in_code")
    return render(request, "accounts/change_address.html", {"form": form})


@never_cache
@login_required
def download_data(request: PersonRequest) -> HttpResponse:
    DOWNLOADS.hit(request.user.pk)
    data = msgspec.json.encode(lifecycle.export(request.user), enc_hook=str)
    return HttpResponse(
        msgspec.json.format(data),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="rent-party.json"'},
    )


@never_cache
def delete_account(request: PersonRequest) -> HttpResponse:
    if not sessions.signed_in(request):
        # The second of two taps must not lead whoever signs in next to this page.
        return redirect("/" if request.method == "POST" else with_next("sign_in", request.path))
    form = GuestDeletionForm(posted(request)) if request.user.is_guest else None
    is_fresh = sessions.is_fresh(request)
    if request.method == "POST" and (form.is_valid() if form else is_fresh):
        lifecycle.erase(request.user)
        auth.logout(request)
        messages.success(request, _("Your account is deleted. Thank you for playing."))
        return redirect("/")
    return render(request, "accounts/delete.html", {"form": form, "is_fresh": is_fresh})
