from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts import lifecycle
        from games.actions import clock_steps, deadlines, people
        from notifications import clock, outages

        lifecycle.register(people.PERSON_HOOKS)
        outages.register(deadlines.give_time_owed)
        clock.register(clock_steps.watch)
