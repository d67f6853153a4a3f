"""What a person does with a phone, by the names of the things that they see."""

import re
from contextlib import suppress

from playwright.sync_api import TimeoutError as GaveUp
from playwright.sync_api import expect

from tests.support.browser import go
from tests.support.people import code_in
from tests.support.smtp import text_of

# In the order in which a player who buys whatever they can would choose.
ANSWERS = ["Roll", "Buy ", "Raise .* and pay", "Auction it", "Pass$", "End turn", "Go bankrupt"]
# A long game asks thousands of times, and a locator costs several times what a script does.
_VERSION = "Number(document.querySelector('[data-version]').dataset.version)"


def go_to_table(page, url):
    go(page, url)
    expect(page.locator("[data-online=true]")).to_be_visible()
    return page


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}"))


def link(page, name):
    return page.get_by_role("link", name=re.compile(f"^{name}"))


def dock(page):
    return page.locator(".dock")


def offered(page):
    """The labels of what can be pressed under the thumb."""
    return page.evaluate(
        "[...document.querySelectorAll('.dock .button')].map((one) => one.innerText.trim())"
    )


def version(page):
    return page.evaluate(_VERSION)


def press(page, name):
    """Make a move, and wait for the table to show it."""
    before = version(page)
    dock(page).get_by_role("button", name=re.compile(f"^{name}")).first.click()
    _wait_for_a_move(page, before)


def _wait_for_a_move(page, before):
    page.wait_for_function(f"before => {_VERSION} > before", arg=before)


def answer(page):
    """Answer what is asked, if anything is."""
    before, labels = version(page), offered(page)
    name = next((name for name in ANSWERS if any(re.match(name, one) for one in labels)), None)
    if name == "Go bankrupt":
        link(page, name).click()
        button(page, "Declare bankruptcy").click()
        expect(page.get_by_role("dialog")).to_be_hidden()
    elif name == "End turn":
        # A turn ends by itself after two minutes, which on a fast clock may be before the tap.
        with suppress(GaveUp):
            button(dock(page), name).first.click(timeout=1000)
        _wait_for_a_move(page, before)
    elif name:
        press(page, name)
    return name


def is_over(page):
    return page.locator(".finale").count() > 0


def confirm_address(page, smtp, address):
    page.get_by_role("textbox", name=re.compile("email", re.I)).fill(address)
    page.keyboard.press("Enter")
    code = code_in(text_of(smtp.wait_for(address)))
    page.get_by_role("textbox", name=re.compile("code", re.I)).fill(code.lower())
    page.keyboard.press("Enter")
