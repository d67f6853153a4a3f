from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest, QueryDict

from accounts.errors import Barred, UserError
from accounts.models import Person
from accounts.refusals import PlayerForm


class PersonRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: Person


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_shown(form: PlayerForm, field: str) -> Iterator[None]:
    """Turn a refusal into an error beside the field, so that what was typed is kept."""
    try:
        yield
    except Barred:
        raise
    except UserError as refusal:
        form.refuse(refusal, field)
