"""Google, as a second way to prove an address. allauth handles only the OAuth exchange."""

from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.google.views import oauth2_callback
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import codes, sign_in_flow
from accounts.errors import UserError
from accounts.models import Person
from accounts.names import NAME_LIMIT, clean_address
from accounts.redirects import next_url, with_next
from accounts.throttle import Limit, client_ip

STARTS = Limit("300/hour", "google-starts")


def is_set_up() -> bool:
    return "APP" in settings.SOCIALACCOUNT_PROVIDERS["google"]


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    if not is_set_up():
        raise Http404
    STARTS.hit(client_ip(request))
    provider = get_adapter().get_provider(request, "google")
    response: HttpResponse = provider.redirect(request, "login", next_url(request))
    return response


def callback(request: HttpRequest) -> HttpResponse:
    if not is_set_up():
        raise Http404
    response: HttpResponse = oauth2_callback(request)
    return response


class GoogleAdapter(DefaultSocialAccountAdapter):
    """Both hooks answer the request, so allauth never makes, links or signs in an account."""

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        next = sociallogin.state["next"]
        verified = [address.email for address in sociallogin.email_addresses if address.verified]
        try:
            address = clean_address(verified[0] if verified else "")
        except ValidationError:
            message = _("Google has not verified that address. Sign in with a code instead.")
            raise _back_to_sign_in(request, message, next) from None
        claims, google_id = sociallogin.account.extra_data, sociallogin.account.uid
        name = claims.get("given_name", "")[:NAME_LIMIT]
        # Google checked any other address only once, and it may have changed hands since.
        is_hosted = address.endswith("@gmail.com") or claims.get("hd")
        has_proved = Person.objects.filter(email=address, google_id=google_id).exclude(google_id="")
        if is_hosted or has_proved.exists():
            raise ImmediateHttpResponse(
                redirect(sign_in_flow.complete(request, address, next, name))
            )
        try:
            codes.send(request, address, next, google_id=google_id, name=name)
        except UserError as refusal:
            raise _back_to_sign_in(request, refusal.message, next) from None
        messages.info(
            request, _("Google does not run this mailbox, so we need a code too, just this once.")
        )
        raise ImmediateHttpResponse(redirect("sign_in_code"))

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: Any = None,
        exception: Any = None,
        extra_context: Any = None,
    ) -> None:
        message = _("Signing in with Google did not finish. Try again, or use a code.")
        raise _back_to_sign_in(request, message, extra_context.get("state", {}).get("next", "/"))


def _back_to_sign_in(request: HttpRequest, message: str, next: str) -> ImmediateHttpResponse:
    messages.error(request, message)
    return ImmediateHttpResponse(redirect(with_next("sign_in", next)))
