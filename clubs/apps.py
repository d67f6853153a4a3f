from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from accounts import lifecycle
        from clubs.actions import access, people, tables
        from clubs.views import elsewhere
        from games import slots
        from games.actions import hooks

        lifecycle.register(people.PERSON_HOOKS)
        hooks.register(tables.TABLE_HOOKS)
        hooks.register_code_reader(access.invite_path)
        slots.register("home", elsewhere.your_clubs)
        slots.register("profile", elsewhere.trophies)
        slots.register("table", elsewhere.way_back)
