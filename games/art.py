"""Where each playing piece is drawn. Bought tokens have their own file, so few pages load it."""

from functools import cache

from django.templatetags.static import static

from accounts.catalog import FREE
from games.rulesets.cpu.cast import CAST


@cache
def token_address(token: str) -> str:
    """A CPU's token is its portrait."""
    if token in CAST:
        return f"{static('art/characters.svg')}#character-{token}"
    sprite = "art/tokens.svg" if token in FREE else "art/shop/tokens.svg"
    return f"{static(sprite)}#token-{token}"
