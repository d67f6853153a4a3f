"""Finds a session's person. Pages and sockets both use this, so neither admits a barred person."""

from django.contrib.auth.backends import BaseBackend

from accounts.models import Person


class PersonBackend(BaseBackend):
    came_by_link = False

    def get_user(self, user_id: int) -> Person | None:
        person = self.find(user_id)
        return None if person is None or person.is_barred else person

    def find(self, user_id: int) -> Person | None:
        if person := Person.objects.filter(pk=user_id).first():
            person.came_by_link = self.came_by_link
        return person


class LinkBackend(PersonBackend):
    came_by_link = True
