"""Taps at a point, on a page whose time moves only when told, so that load changes no timing."""

from datetime import UTC, datetime, timedelta

DOUBLE_TAP = 300
"""Milliseconds between the halves of a double tap."""
A_GLANCE = 800
"""Milliseconds in which a sheet has risen, and a player has seen it."""
_ADVANCE_ANIMATIONS = "(time) => document.getAnimations().forEach((one) => one.currentTime += time)"


class Thumb:
    def __init__(self, page):
        self.page = page
        now = datetime.now(UTC)
        page.clock.install(time=now - timedelta(hours=1))
        page.clock.pause_at(now)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})

    def wait(self, milliseconds):
        self.page.clock.run_for(milliseconds)
        self.page.evaluate(_ADVANCE_ANIMATIONS, milliseconds)

    def glance(self):
        self.wait(A_GLANCE)

    def aim(self, control):
        box = control.bounding_box()
        self.point = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def tap(self, control=None):
        """With no control, at the same point as before."""
        if control:
            self.aim(control)
        self.page.touchscreen.tap(*self.point)
