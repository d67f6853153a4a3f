"""Chromium's real service worker. Only its link to Google's push service is stood in for."""

import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from notifications import outbox
from notifications.models import Device
from tests.notifications.helpers import send, turn
from tests.support.people import client_for, make_person

PUSH_MANAGER = """(({endpoint, ...keys}) => {
  const subscription = {
    endpoint,
    toJSON: () => ({endpoint, keys}),
    unsubscribe: async () => localStorage.removeItem("subscribed"),
  };
  PushManager.prototype.getSubscription = async () => localStorage.subscribed ? subscription : null;
  PushManager.prototype.subscribe = async () => (localStorage.subscribed = 1, subscription);
})(%s)"""
IPHONE_SAFARI = """
  delete window.PushManager;
  Object.defineProperties(navigator, {standalone: {value: false}, maxTouchPoints: {value: 5}});
"""
SHOWN = """async (body) => {
  const registration = await navigator.serviceWorker.ready;
  for (let tries = 0; tries < 500; tries++) {
    const shown = await registration.getNotifications();
    if (shown.some((each) => each.body.startsWith(body))) {
      return shown.map(({title, actions}) => [title, ...actions.map((action) => action.title)]);
    }
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}"""
PRESS_ACTION = """async () => {
  const calls = [];
  self.fetch = async (path, options) => (calls.push([path, options]), Response.json({message: "A 7!"}));
  await act((await registration.getNotifications())[0]);
  return calls;
}"""


@pytest.fixture
def player(by_hand, live_server):
    return make_person(quiet_until="22:00")


@pytest.fixture
def page(browser, live_server, player, service, settings):
    context = browser.new_context(base_url=live_server.url, permissions=["notifications"])
    session = client_for(player).session.session_key
    context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    context.add_init_script(PUSH_MANAGER % json.dumps(service.subscribe(settings.VAPID_PUBLIC_KEY)))
    yield context.new_page()
    context.close()


def turn_on(page):
    page.goto(reverse("nudge_settings"))
    page.get_by_role("button", name="Turn on notifications").click()
    expect(page.get_by_text("This one")).to_be_visible()


def deliver(page, live_server, data):
    devtools = page.context.new_cdp_session(page)
    found = []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    while not found:
        page.evaluate("0")
    worker = {"origin": live_server.url, "registrationId": found[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", {**worker, "data": data})


def test_a_nudge_travels_from_the_outbox_to_the_tray(page, live_server, player, service):
    turn_on(page)
    send(turn(player, line="Buy?"))
    deliver(page, live_server, json.dumps(service.received[-1].message))
    assert page.evaluate(SHOWN, "Buy?") == [["Your move · Sunday Club"]]

    send(turn(player, line="Roll!", action=outbox.Action("Roll", "/roll/abc")))
    deliver(page, live_server, json.dumps(service.received[-1].message))
    assert page.evaluate(SHOWN, "Roll!") == [["Your move · Sunday Club", "Roll"]]

    calls = page.context.service_workers[0].evaluate(PRESS_ACTION)
    assert calls == [["/roll/abc", {"method": "POST", "credentials": "omit"}]]
    assert page.evaluate(SHOWN, "A 7!") == [["Your move · Sunday Club"]]


def test_even_a_garbled_push_shows_something(page, live_server):
    turn_on(page)
    deliver(page, live_server, "{garbled")
    assert page.evaluate(SHOWN, "") == [["Rent Party"]]


def test_signing_out_stops_this_browsers_notifications(page):
    turn_on(page)
    page.goto(reverse("sign_out"))
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_text("You are signed out")).to_be_visible()
    assert not Device.objects.exists()


def test_a_removed_device_stays_removed(page):
    turn_on(page)
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_role("button", name="Turn on notifications")).to_be_visible()
    assert not Device.objects.exists()


def test_an_iphone_is_shown_the_home_screen_steps(page):
    page.add_init_script(IPHONE_SAFARI)
    page.goto(reverse("nudge_settings"))
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    expect(page.get_by_role("button", name="Turn on notifications")).to_be_hidden()


def test_the_badge_follows_the_page(page):
    page.add_init_script("navigator.setAppBadge = async (count) => { document.title = count }")
    page.goto(reverse("nudge_settings"))
    page.evaluate("document.body.dataset.waiting = 3")
    expect(page).to_have_title("3")


def test_offline_there_is_a_page_and_nothing_private_is_kept(page):
    turn_on(page)
    kept = page.evaluate("""async () => {
      const cache = await caches.open((await caches.keys())[0]);
      return (await cache.keys()).map((request) => new URL(request.url).pathname);
    }""")
    assert [path for path in kept if not path.startswith("/static/")] == [reverse("offline")]
    page.context.set_offline(True)
    page.goto(reverse("nudge_history"))
    expect(page.get_by_role("heading", name="The town is out of reach")).to_be_visible()
