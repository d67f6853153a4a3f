from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "notifications"

    def ready(self) -> None:
        from accounts import lifecycle
        from notifications import person_hooks

        lifecycle.register(person_hooks.PERSON_HOOKS)
