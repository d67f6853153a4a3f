from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.actions import uptime


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        swept_at = uptime.last_sweep()
    except Error:
        return _unwell("The database is not answering.")
    if swept_at is None or timezone.now() - swept_at > uptime.LONGEST_SILENCE:
        return _unwell("The sweep has not run lately, so no deadline is being enforced.")
    return JsonResponse({"status": "ok"})


def _unwell(message: str) -> JsonResponse:
    return JsonResponse({"error": "unwell", "message": message}, status=503)
