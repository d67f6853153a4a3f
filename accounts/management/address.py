from django.core.exceptions import ValidationError
from django.core.management import CommandError

from accounts.models import Person
from accounts.names import NAME_LIMIT, clean_address


def checked_address(text: str) -> str:
    try:
        return clean_address(text)
    except ValidationError as error:
        raise CommandError(error.messages[0]) from None


def account_for(text: str) -> Person:
    """The account with this address, made if need be: whoever runs the server vouches for it."""
    address = checked_address(text)
    name = address.partition("@")[0][:NAME_LIMIT].capitalize()
    return Person.objects.get_or_create(email=address, defaults={"name": name})[0]
