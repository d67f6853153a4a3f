"""Carrying `next`, the page that someone was on, through sign-in."""

from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

MOST_NEXT_LENGTH = 1000


def next_url(request: HttpRequest, default: str = "/") -> str:
    """Where the person was going, if that is a page of this site."""
    url = request.POST.get("next") or request.GET.get("next", "")
    is_path = url.startswith("/") and url.isprintable() and len(url) <= MOST_NEXT_LENGTH
    return url if is_path and url_has_allowed_host_and_scheme(url, None) else default


def with_next(url_name: str, url: str) -> str:
    return reverse(url_name) + ("" if url == "/" else f"?{urlencode({'next': url}, safe='/')}")
