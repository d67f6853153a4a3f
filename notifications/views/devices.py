from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.throttle import Limit, Throttled
from accounts.views.common import PersonRequest
from notifications import devices, outbox, person_hooks

ADDITIONS = Limit("30/hour", "devices added")


@login_required
@require_POST
def add(request: PersonRequest) -> HttpResponse:
    try:
        ADDITIONS.hit(request.user.pk)
    except Throttled as refusal:
        return JsonResponse({"message": refusal.message}, status=refusal.status)
    form = devices.SubscriptionForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"message": next(iter(form.errors.values()))[0]}, status=400)
    device = devices.add(request.user, request.headers.get("User-Agent", ""), **form.cleaned_data)
    request.session[person_hooks.DEVICE_SESSION_KEY] = device.pk
    return JsonResponse({"device": device.pk})


@login_required
@require_POST
def remove(request: PersonRequest, device_id: int) -> HttpResponse:
    request.user.devices.filter(pk=device_id).delete()
    outbox.reconsider(person=request.user)
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({})
    messages.success(request, _("That device gets no more notifications."))
    return redirect("nudge_settings")
