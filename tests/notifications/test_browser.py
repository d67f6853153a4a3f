"""Chromium's real service worker. Only its link to Google's push service is stood in for."""

import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from notifications import outbox, preferences
from notifications.models import Device
from tests.notifications.helpers import send, turn
from tests.support.browser import check_page
from tests.support.people import make_person
from tests.support.tables import open_lobby
from tests.support.waiting import until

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
  for (let tries = 0; tries < 500; tries++) {
    // In the worker's own queue, since to look while it shows one would lose that one.
    const shown = await (lastShowing = lastShowing.then(() => registration.getNotifications()));
    if (shown.some((each) => each.body.startsWith(body))) {
      return shown.map(({title, actions}) => [title, ...actions.map((action) => action.title)]);
    }
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}"""
PRESS_ACTION = """async () => {
  const calls = [];
  self.fetch = async (...call) => (calls.push(call), Response.json({message: "A 7!"}));
  await act((await registration.getNotifications())[0]);
  return calls;
}"""
BURSTS = """async () => {
  const nap = (length) => new Promise((resolve) => setTimeout(resolve, length));
  const trays = [];
  for (let burst = 0; burst < 12; burst++) {
    const push = (tag) => receive({json: () => ({tag, body: `${tag} ${burst}`})});
    await Promise.all([..."abcdef"].map((tag, place) => nap(2 * place).then(() => push(tag))));
    await nap(50);
    trays.push((await registration.getNotifications()).map(({body}) => body).sort());
  }
  return trays;
}"""


@pytest.fixture
def player(by_hand, site):
    return make_person()


@pytest.fixture
def page(site, player, phone, service, settings):
    page = phone(player, base_url=site, permissions=["notifications"])
    page.add_init_script(PUSH_MANAGER % json.dumps(service.subscribe(settings.VAPID_PUBLIC_KEY)))
    return page


def turn_on(page):
    page.goto(reverse("nudge_settings"))
    page.get_by_role("button", name="Turn on notifications").click()
    expect(page.get_by_text("This one")).to_be_visible()


def worker_of(page):
    # Playwright hands over events only during a call.
    return until(lambda: page.evaluate("true") and page.context.service_workers)[0]


def deliver(page, site, data):
    devtools = page.context.new_cdp_session(page)
    found = []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    until(lambda: page.evaluate("true") and found, what="the service worker")
    worker = {"origin": site, "registrationId": found[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", {**worker, "data": data})


def test_a_nudge_travels_from_the_outbox_to_the_tray(page, site, player, service):
    turn_on(page)
    send(turn(player, line="Buy?"))
    deliver(page, site, json.dumps(service.received[-1].message))
    assert worker_of(page).evaluate(SHOWN, "Buy?") == [["Your move · Sunday Club"]]

    send(turn(player, line="Roll!", action=outbox.Action("Roll", "/roll/abc")))
    deliver(page, site, json.dumps(service.received[-1].message))
    assert worker_of(page).evaluate(SHOWN, "Roll!") == [["Your move · Sunday Club", "Roll"]]

    calls = worker_of(page).evaluate(PRESS_ACTION)
    assert calls == [["/roll/abc", {"method": "POST", "credentials": "omit"}]]
    assert worker_of(page).evaluate(SHOWN, "A 7!") == [["Your move · Sunday Club"]]


def test_even_a_garbled_push_shows_something(page, site):
    turn_on(page)
    deliver(page, site, "{garbled")
    assert worker_of(page).evaluate(SHOWN, "") == [["Rent Party"]]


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


def test_a_seated_player_is_invited_until_they_agree_or_decline(page, player):
    invitation = page.get_by_role("region", name="Know when it’s your move")
    page.goto(open_lobby([player]).get_absolute_url())
    invitation.get_by_role("button", name="Turn on notifications").click()
    expect(invitation.get_by_text("Notifications are on")).to_be_visible()
    check_page(page, "push-on")

    Device.objects.all().delete()
    page.goto("/")
    invitation.get_by_role("button", name="Not now").click()
    page.reload()
    expect(page.locator("[data-push-step=ask]")).not_to_have_attribute("hidden", "")
    expect(invitation).to_be_hidden()


def test_a_new_server_key_renews_the_subscription_unasked(page, settings):
    turn_on(page)
    settings.VAPID_PUBLIC_KEY = "another"
    page.reload()
    expect(page.get_by_text("This one")).to_be_visible()
    assert Device.objects.get().server_key == "another"


def test_an_iphone_is_shown_the_home_screen_steps(page):
    page.add_init_script(IPHONE_SAFARI)
    page.goto(reverse("nudge_settings"))
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    expect(page.get_by_role("button", name="Turn on notifications")).to_be_hidden()


def test_brave_is_told_of_its_own_setting(page):
    page.goto(reverse("nudge_settings"))
    page.evaluate("""() => {
      navigator.brave = {};
      PushManager.prototype.subscribe = () => Promise.reject(new DOMException("", "AbortError"));
    }""")
    page.get_by_role("button", name="Turn on notifications").click()
    expect(page.get_by_text("Use Google services for push messaging")).to_be_visible()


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


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_are_accessible(page, player, scheme):
    page.emulate_media(color_scheme=scheme)
    turn_on(page)
    send(turn(player))
    unsubscribe = reverse("nudge_unsubscribe", args=[preferences.unsubscribe_token(player)])
    for path in (reverse("nudge_settings"), reverse("nudge_history"), unsubscribe):
        page.goto(path)
        check_page(page)


def test_nudges_that_arrive_together_all_stay_in_the_tray(page):
    """As when a phone comes back online."""
    turn_on(page)
    trays = worker_of(page).evaluate(BURSTS)
    assert trays == [[f"{tag} {burst}" for tag in "abcdef"] for burst in range(12)]
