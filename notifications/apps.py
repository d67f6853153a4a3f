from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "notifications"

    def ready(self) -> None:
        from accounts import lifecycle
        from notifications import people

        lifecycle.register(people.PERSON_HOOKS)
