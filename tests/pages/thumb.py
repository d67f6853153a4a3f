"""Taps at a point, on a page whose clock moves only when told, so that load changes no timing."""

from datetime import UTC, datetime, timedelta

DOUBLE_TAP = 300
"""Milliseconds between the halves of a double tap."""
A_GLANCE = 500
"""Milliseconds in which a player has seen what changed."""
# Style sheets keep real time, so the test's clock is passed on to them.
_END_ANIMATIONS = """() => document.getAnimations()
  .filter((one) => one.effect.getComputedTiming().endTime < Infinity)
  .forEach((one) => one.finish())"""


class Thumb:
    def __init__(self, page):
        self.page = page
        now = datetime.now(UTC)
        page.clock.install(time=now - timedelta(hours=1))
        page.clock.pause_at(now)

    def wait(self, milliseconds):
        self.page.clock.run_for(milliseconds)

    def glance(self):
        """Lets the page settle."""
        self.wait(A_GLANCE)
        self.page.evaluate(_END_ANIMATIONS)

    def aim(self, control):
        box = control.bounding_box()
        self.point = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def tap(self, control=None):
        """With no control, at the same point as before."""
        if control:
            self.aim(control)
        self.page.touchscreen.tap(*self.point)
