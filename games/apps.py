from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts import lifecycle
        from games.actions import clock_steps, deadlines, people
        from notifications import outages

        lifecycle.register(people.PERSON_HOOKS)
        outages.register(deadlines.give_time_owed)
        outages.register_clock_watcher(clock_steps.watch)
