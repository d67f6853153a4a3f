from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts import lifecycle
        from games.actions import clock_steps, deadlines, people
        from games.actions.chat import nudging
        from games.actions.nudges.briefing import briefing
        from notifications import at_sending, clock, outages
        from notifications.models import Kind

        lifecycle.register(people.PERSON_HOOKS)
        outages.register(deadlines.give_time_owed)
        clock.register(clock_steps.watch)
        at_sending.register_wording(Kind.MENTION, nudging.mention_words)
        at_sending.register_briefing(Kind.TURN, briefing)
        at_sending.register_briefing(Kind.RESULT, briefing)
        at_sending.register_postscript(Kind.TURN, nudging.unread_postscript)
