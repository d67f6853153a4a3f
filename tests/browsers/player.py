"""A player at a WebDriver browser, who finds things by their words and taps them for real."""

import os
from contextlib import suppress
from pathlib import Path

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    StaleElementReferenceException,
)

from tests.support.waiting import until

PATIENCE = 60
_NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
_IS_SEEN = """const isSeen = (one) => {
  const { x, y, width, height } = one.getBoundingClientRect();
  return one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};"""
# The first control in sight whose words match, once it has settled. A new page has no `isUntapped`.
_AIM = """const words = new RegExp(`^(${arguments[0]})`);
const place = document.querySelector("dialog[open]") ?? document;
const control = [...place.querySelectorAll("a, button:enabled, summary, label")]
  .find((one) => one.checkVisibility() && words.test(one.textContent.trim()));
if (!control || document.readyState !== "complete") return null;
if (getComputedStyle(control).pointerEvents === "none") return null;
if (!isSeen(control)) control.scrollIntoView({ block: "center", behavior: "instant" });
window.isUntapped = true;
window.onclick = ({ target }) => void (window.isUntapped &&= !control.contains(target));
return control;"""
_REFUSAL_IN_VIEW = """const field = document.activeElement;
const message = document.getElementById(field.getAttribute("aria-describedby")?.split(" ").at(-1));
const isShown = field.getAttribute("aria-invalid") && message && isSeen(field) && isSeen(message);
return isShown ? [field.name, field.value, message.textContent] : null;"""


class Player:
    def __init__(self, driver, name):
        self.driver, self.name = driver, name

    def run(self, script, *arguments):
        """Gives None if the page is left meanwhile."""
        try:
            return self.driver.execute_script(script, *arguments)
        except JavascriptException as error:
            if "unload" not in error.msg:
                raise
            return None

    def tap(self, words):
        """`words` is a pattern. A control that has just appeared is tapped until it takes it."""

        def is_taken():
            with suppress(*_NOT_YET):
                if control := self.run(_IS_SEEN + _AIM, words):
                    control.click()
                    return not self.run("return window.isUntapped")
            return False

        until(is_taken, PATIENCE, f"a tap on “{words}”")

    def type(self, name, text):
        def is_typed():
            with suppress(*_NOT_YET):
                for field in self.driver.find_elements("css selector", f"[name='{name}']"):
                    field.clear()
                    field.send_keys(text)
                    return field.get_property("value") == text
            return False

        until(is_typed, PATIENCE, f"the field {name}")

    def words_in(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent)"
        return [" ".join(text.split()) for text in self.run(script, selector) or []]

    def sees(self, selector, words=""):
        until(
            lambda: any(words in text for text in self.words_in(selector)),
            PATIENCE,
            f"“{words}” in {selector}",
        )

    def refusal(self):
        """The focused field's name, its value and its message, once both are in view."""
        return until(lambda: self.run(_IS_SEEN + _REFUSAL_IN_VIEW), PATIENCE, "a refusal in view")

    def look(self, scene):
        """No sideways scrolling. With SCREENSHOTS=folder, it saves a picture."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder) / f"{self.name}-{scene}.png")
        assert self.run("return document.documentElement.scrollWidth <= innerWidth"), scene
