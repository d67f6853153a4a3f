from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts import lifecycle
        from games.actions import people

        lifecycle.register(people.PARTICIPANT)
