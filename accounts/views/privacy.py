"""Changing the address, downloading one's data, and deleting the account."""

from collections.abc import AsyncIterator, Iterator
from typing import cast

from channels.db import database_sync_to_async
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page

from accounts import codes, download, lifecycle, sessions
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
def download_data(request: PersonRequest) -> StreamingHttpResponse:
    DOWNLOADS.hit(request.user.pk)
    response = _data_file(request)
    # Under ASGI, Django reads an ordinary iterator to its end before it sends anything.
    if isinstance(request, ASGIRequest):
        response.streaming_content = _in_turn(cast(Iterator[bytes], response.streaming_content))
    return response


# The middleware would make a gzip file of each asynchronous chunk, and browsers read only one.
@gzip_page
def _data_file(request: PersonRequest) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        download.as_json(lifecycle.export(request.user)),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="rent-party.json"'},
    )


async def _in_turn(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """The database connection is given back after each chunk, so a slow reader holds none."""
    while (chunk := await database_sync_to_async(next)(chunks, None)) is not None:
        yield chunk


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
