import pytest
from django.test import Client

from tests.support.people import client_for, make_person

pytestmark = pytest.mark.django_db
WIFI = "192.168.1.20:8000"


def test_an_address_that_is_not_set_is_named_with_the_line_that_sets_it(client):
    page = client.get("/", headers={"Host": WIFI})
    assert page.status_code == 400
    assert f"RENTPARTY_URL=<wbr>http://{WIFI}" in page.text
    assert "<b>" not in client.get("/", headers={"Host": "<b>"}).text


def test_another_address_leads_to_the_right_one(client, settings):
    settings.PUBLIC_URL, settings.PUBLIC_URL_IS_GIVEN = "https://games.example.org", True
    assert 'href="https://games.example.org"' in client.get("/", headers={"Host": WIFI}).text


@pytest.mark.parametrize(
    ("origin", "site", "said"),
    [
        ("http://games.example.org", "same-origin", "RENTPARTY_URL=<wbr>http://games.example.org"),
        ("http://other.example.org", "cross-site", "came from another address"),
        ("null", "cross-site", "hides referrers"),
    ],
)
def test_a_form_from_an_unknown_origin_is_refused_with_the_cause(origin, site, said):
    client = Client(enforce_csrf_checks=True)
    client.cookies["csrftoken"] = secret = "a" * 32
    headers = {"Origin": origin, "Sec-Fetch-Site": site, "X-CSRFToken": secret}
    page = client.post("/sign-in/", headers=headers)
    assert (page.status_code, said in page.text) == (403, True)


def test_the_admin_too_sets_its_own_referrer_policy():
    page = client_for(make_person(is_staff=True)).get("/admin/")
    assert '<meta name="referrer" content="same-origin">' in page.text
