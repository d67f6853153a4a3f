"""Signing in by an emailed code, and out."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import codes, lifecycle, mail, sessions, sign_in_flow
from accounts.errors import UserError
from accounts.forms import AddressForm, CodeForm, NameForm
from accounts.guests import may_sign_up
from accounts.models import Person
from accounts.redirects import next_url, with_next
from accounts.views import google
from accounts.views.common import PersonRequest, posted, refusals_shown


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    """One form serves new players, returning ones, guests, and anyone who must sign in again."""
    person = sessions.signed_in(request)
    known_address = (person.email or person.unconfirmed_email) if person else ""
    form = AddressForm(posted(request), initial={"email": known_address})
    if form.is_valid():
        address = form.cleaned_data["email"]
        if person and person.is_guest:
            Person.objects.filter(pk=person.pk, email="").update(unconfirmed_email=address)
        with refusals_shown(form, "email"):
            codes.send(request, address, next_url(request))
            return redirect("sign_in_code")
    context = {
        "form": form,
        "next": next_url(request),
        "is_for_a_table": next_url(request).startswith("/t/"),
        "has_google": google.is_set_up(),
        "mail_is_printed": settings.EMAIL_IS_PRINTED,
        "mail_is_dropped": settings.EMAIL_IS_DROPPED,
        "needs_invite": not (person or may_sign_up(request)),
    }
    return render(request, "accounts/sign_in.html", context)


@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    person = sessions.signed_in(request)
    if (challenge := codes.pending(request)) is None:
        return _redirect_to_current_step(request)
    form = CodeForm(posted(request))
    if form.is_valid():
        with refusals_shown(form, "code"):
            codes.check(challenge, form.cleaned_data["code"])
            if person and challenge.changes_address:
                return _change_address(request, person, challenge.address)
        if not form.errors:
            codes.spend(request)
            return redirect(
                sign_in_flow.complete(
                    request, challenge.address, challenge.next, challenge.name, challenge.google_id
                )
            )
    context = {
        "form": form,
        "address": challenge.address,
        "next": challenge.next,
        "back": with_next(
            "change_address" if challenge.changes_address else "sign_in", challenge.next
        ),
        "minutes": codes.LIFE.seconds // 60,
        "mail_is_printed": settings.EMAIL_IS_PRINTED,
    }
    return render(request, "accounts/code.html", context)


def _change_address(request: HttpRequest, person: Person, address: str) -> HttpResponse:
    """Only someone who has shown the code is told that an address is taken. They keep the code."""
    old = person.email
    lifecycle.confirm_address(person, address)
    codes.spend(request)
    if old != address:
        mail.tell_old_address(old, address)
    messages.success(request, _("Your address is changed."))
    return redirect("account")


@require_POST
def resend_code(request: HttpRequest) -> HttpResponse:
    if old := codes.pending(request):
        try:
            codes.send(
                request,
                old.address,
                old.next,
                changes_address=old.changes_address,
                google_id=old.google_id,
                name=old.name,
            )
        except UserError as refusal:
            messages.error(request, refusal.message)
        else:
            printed = settings.EMAIL_IS_PRINTED
            messages.success(request, _("Printed again.") if printed else _("Sent again."))
    return redirect("sign_in_code")


@never_cache
def welcome(request: HttpRequest) -> HttpResponse:
    if (newcomer := sign_in_flow.newcomer(request)) is None:
        return _redirect_to_current_step(request)
    guest = sign_in_flow.guests_claiming(newcomer.address).first()
    if guest and "later" not in request.GET and "name" not in request.POST:
        return _ask_about(request, guest, newcomer)
    form = NameForm(posted(request), initial={"name": newcomer.name})
    if form.is_valid():
        with refusals_shown(form, "name"):
            next = sign_in_flow.sign_up(request, newcomer, form.cleaned_data["name"])
            return redirect(newcomer.next if "later" in request.GET else next)
    return render(request, "accounts/welcome.html", {"form": form, "next": newcomer.next})


def _ask_about(
    request: HttpRequest, guest: Person, newcomer: sign_in_flow.Newcomer
) -> HttpResponse:
    """A returning guest has a name already, so only someone else is asked for one."""
    if request.POST.get("mine") == str(guest.pk):
        sign_in_flow.sign_up(request, newcomer, guest.name)
    if request.method == "POST":
        _take_answer(request, guest)
        is_undecided = sign_in_flow.newcomer(request)
        return redirect("welcome" if is_undecided else with_next("claim_seats", newcomer.next))
    context = {"guest": guest, "next": newcomer.next, "later": "?later"}
    return render(request, "accounts/claim_seats.html", context)


@never_cache
@login_required
def claim_seats(request: PersonRequest) -> HttpResponse:
    """Offer the seats of each guest who gave this address. Only its owner knows who that was."""
    person = request.user
    guest = None if person.is_guest else sign_in_flow.guests_claiming(person.email).first()
    if guest is None or person.came_by_link:
        return redirect(next_url(request))
    if request.method != "POST":
        context = {"guest": guest, "next": next_url(request)}
        return render(request, "accounts/claim_seats.html", context)
    _take_answer(request, guest)
    return redirect(with_next("claim_seats", next_url(request)))


def _take_answer(request: HttpRequest, guest: Person) -> None:
    if request.POST.get("mine") == str(guest.pk) and (person := sessions.signed_in(request)):
        lifecycle.take_seats(guest, person)
        messages.success(request, _("You have your seats back."))
    elif request.POST.get("not_mine") == str(guest.pk):
        Person.objects.filter(pk=guest.pk).update(unconfirmed_email="")


@never_cache
def sign_out(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        if auth.SESSION_KEY not in request.session:
            return redirect("/")
        return render(request, "accounts/sign_out.html")
    person = sessions.signed_in(request)
    if person and person.is_guest and "sure" not in request.POST:
        return redirect("sign_out")
    lifecycle.signing_out(request.session)
    auth.logout(request)
    if person:
        lifecycle.close_sockets(person)
    messages.info(request, _("You are signed out."))
    return redirect("/")


def _redirect_to_current_step(request: HttpRequest) -> HttpResponse:
    """After a double tap or the Back button, go on to wherever things now stand."""
    if sign_in_flow.newcomer(request):
        return redirect("welcome")
    next = next_url(request)
    return redirect(next if sessions.signed_in(request) else with_next("sign_in", next))
