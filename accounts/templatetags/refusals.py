from django import template

from accounts import refusals

register = template.Library()
register.simple_tag(refusals.marks, name="refusal_marks")
register.simple_tag(refusals.beside, name="refusal_beside")
register.simple_tag(refusals.notice, name="refusal_notice")
