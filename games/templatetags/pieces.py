from django import template

from games.art import token_address

register = template.Library()
register.simple_tag(token_address)
