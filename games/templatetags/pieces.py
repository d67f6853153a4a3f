from django import template
from django.conf import settings

from games import slots
from games.art import token_address

register = template.Library()
register.simple_tag(token_address)


@register.filter
def absolute(path: str) -> str:
    return f"{settings.PUBLIC_URL}{path}"


@register.simple_tag(takes_context=True)
def slot(context: template.RequestContext, name: str, *arguments: object) -> str:
    return slots.fill(name, context.request, *arguments)
