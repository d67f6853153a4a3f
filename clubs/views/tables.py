"""Posting an open table, and sitting down at or watching one of the club's."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from accounts.errors import UserError
from accounts.throttle import client_ip
from accounts.views.common import PersonRequest
from clubs.actions import tables
from clubs.actions.access import member_at
from clubs.models import Member
from clubs.views.common import for_members, show
from clubs.views.forms import OpenTableForm
from games.actions import rooms
from games.views.estimate import estimate
from games.views.forms import game_asked_for


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def new(request: PersonRequest, me: Member) -> HttpResponse:
    form, status = OpenTableForm(request, game_asked_for(request)), 200
    if form.is_valid():
        try:
            rooms.count_for_caller(client_ip(request))
            table = tables.post(
                me.club_id,
                form.person(),
                form.room(),
                is_rated=form.cleaned_data["is_rated"],
                cpus_after=form.wait_for_cpus(),
                **form.seat,
            )
            return redirect(table)
        except UserError as refusal:
            form.refuse(refusal)
            status = refusal.status
    return show(request, me, "new_table", {"form": form, "estimate": estimate(form)}, status)


@require_POST
@login_required(redirect_field_name=None)
def enter(request: PersonRequest, table_id: UUID) -> HttpResponse:
    me = member_at(table_id, request.user)
    try:
        if "sit" in request.POST:
            return redirect(tables.sit(table_id, request.user, nonce=request.POST.get("nonce", "")))
        return redirect(tables.watch(table_id, request.user))
    except UserError as refusal:
        messages.error(request, refusal.message)
        return redirect(me.club)
