"""Before iOS 17.2, an installed app starts with none of Safari's cookies."""

import pytest
from django.urls import reverse

from accounts import links
from tests.support.people import client_for, make_guest, make_person

pytestmark = pytest.mark.django_db

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS {}_{} like Mac OS X) Mobile/15E148 Safari/604.1"
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/{}.{} Safari/605.1.15"


def manifest(person, agent):
    return client_for(person).get(reverse("manifest"), headers={"User-Agent": agent})


@pytest.mark.parametrize("agent", [IPHONE.format(16, 4), IPAD.format(17, 1)])
def test_a_guest_keeps_their_seats_in_the_app(client, agent):
    guest = make_guest()
    answer = manifest(guest, agent)
    assert "no-store" in answer["Cache-Control"]
    start = answer.json()["start_url"]
    assert guest.name in client.get(start).text
    client.post(start)
    assert client.session["_auth_user_id"] == str(guest.pk)
    links.replace_private_link(guest)
    assert client.get(start).url == "/"


def test_no_other_manifest_holds_a_link():
    assert manifest(make_guest(), IPHONE.format(17, 2)).json()["start_url"] == "/"
    assert manifest(make_person(), IPHONE.format(16, 4)).json()["start_url"] == "/"
