import pytest

from accounts import lifecycle
from accounts.errors import UserError
from accounts.throttle import Throttled
from games.actions import acquaintances, inviting, lobby, rematch
from games.actions.chat import blocking
from games.actions.cpus import seating
from games.models import Invitation
from notifications.models import Notice
from tests.api.client import ApiClient
from tests.service.test_races import race
from tests.social.helpers import finish, spectator_at
from tests.support.people import client_for, data_of, make_guest, make_person
from tests.support.tables import Game, open_lobby

pytestmark = pytest.mark.django_db


@pytest.fixture
def friends():
    """Ada, Ben and Cleo, who have finished a game."""
    finish(Game(people := [make_person(name) for name in ("Ada", "Ben", "Cleo")]))
    return people


def nudged():
    return {one.person for one in Notice.objects.filter(key__endswith="invitation", is_open=True)}


def tap(person, table, do):
    return client_for(person).post(f"/t/{table.pk}/lobby/", {"do": do}, follow=True)


def test_one_tap_nudges_and_holds_a_seat_until_they_sit_down(friends):
    ada, ben, cleo = friends
    table = open_lobby([ada], title="Friday")
    url = table.get_absolute_url()
    assert f'value="invite:{ben.pk}"' in client_for(ada).get(url).text
    for _ in range(2):
        page = tap(ada, table, f"invite:{ben.pk}").text
    assert "Seat held" in page
    assert f'value="invite:{ben.pk}"' not in page
    assert f'value="invite:{cleo.pk}"' in page
    notice = Notice.objects.get(key__endswith="invitation")
    assert (notice.person, notice.title, notice.path) == (ben, "Ada invites you to Rent Party", url)

    for _ in range(4):
        seating.add(table.pk, ada)
    with pytest.raises(UserError, match="Every seat"):
        lobby.join(table.pk, make_person("Zed"))
    assert "taken or held" in tap(ada, table, f"invite:{cleo.pk}").text

    browser = client_for(ben)
    assert "Ada invites you to Rent Party" in browser.get("/").text
    assert browser.post(browser.get(url).url).url == url
    assert (nudged(), Invitation.objects.count(), table.seats.count()) == (set(), 0, 6)


def test_declining_frees_the_seat_and_is_final_for_the_sender(friends):
    ada, ben, _cleo = friends
    inviting.invite((table := open_lobby([ada])).pk, ada, ben.pk)
    assert "invites you" not in tap(ben, table, "decline").text
    assert Notice.objects.filter(person=ada).latest("pk").title == "Ben is not playing this time"
    assert "Ben is not playing this time." in tap(ada, table, f"invite:{ben.pk}").text
    assert nudged() == set()
    assert lobby.join(table.pk, ben).seats.count() == 2


def test_nobody_is_found_or_invited_by_a_stranger(friends):
    ada, ben, _cleo = friends
    zed = make_person("Zed")
    open_lobby([ada, zed])  # Sharing a lobby, or watching, is not playing together.
    fan = spectator_at(ada.seats.earliest("pk").table_id)
    for stranger in zed, fan:
        table, api = open_lobby([stranger]), ApiClient(stranger)
        assert api.get("people").json()["people"] == []
        known, unknown = (
            api.post(f"tables/{table.pk}/invite", {"person": key}) for key in (ada.pk, 987_654)
        )
        assert (known.status_code, known.json()) == (400, unknown.json())
    assert ApiClient(ada).post(f"tables/{table.pk}/invite", {"person": ben.pk}).status_code == 404
    assert not Invitation.objects.exists()


@pytest.mark.parametrize("when", ["before", "after", "on sitting down"])
@pytest.mark.parametrize("block", ["Ben blocks Cleo", "Cleo blocks Ben", "Ben blocks Ada"])
def test_a_block_hides_an_invitation_and_does_not_show(friends, block, when):
    ada, ben, cleo = friends
    blocker, blocked = (one for name in block.split()[::2] for one in friends if one.name == name)
    table, api = open_lobby([ada]), ApiClient(ada)
    listed = api.get("people").json()
    steps = {
        "block": lambda: blocking.set_blocked(blocker, blocked, True),
        "invite": lambda: inviting.invite(table.pk, ada, ben.pk),
        "join": lambda: lobby.join(table.pk, cleo),
    }
    orders = {
        "before": "join block invite",
        "after": "join invite block",
        "on sitting down": "block invite join",
    }
    for step in orders[when].split():
        steps[step]()
    assert nudged() == set()
    assert str(table.pk) not in client_for(ben).get("/").text
    assert client_for(ben).get(table.get_absolute_url()).status_code == 404
    assert ApiClient(ben).get("invitations").json()["invitations"] == []
    assert data_of(ben)["invitations_received"] == []
    assert api.get("people").json() == listed
    assert [one["status"] for one in api.get(f"tables/{table.pk}").json()["invitations"]] == [
        "held"
    ]


def test_nobody_is_offered_a_person_whom_they_block_or_the_host_removed(friends):
    ada, ben, cleo = friends
    table = open_lobby([ada, cleo])
    lobby.remove(table.pk, ada, table.seats.get(person=cleo).pk)
    blocking.set_blocked(ada, ben, True)
    assert 'value="invite:' not in client_for(ada).get(table.get_absolute_url()).text
    for person, reason in (ben, "played with"), (cleo, "removed Cleo"):
        with pytest.raises(UserError, match=reason):
            inviting.invite(table.pk, ada, person.pk)


def test_one_person_cannot_pester_another(friends):
    ada, ben, cleo = friends
    for _ in range(10):
        inviting.invite(open_lobby([ada]).pk, ada, ben.pk)
    with pytest.raises(Throttled):
        inviting.invite((table := open_lobby([ada])).pk, ada, ben.pk)
    assert "too many" in tap(ada, table, f"invite:{ben.pk}").text
    again = rematch.rematch(ada.seats.earliest("pk").table_id, ada)
    assert again.invitations.count() == 2
    assert Notice.objects.filter(person=ben, key__endswith="invitation").count() == 10
    assert cleo in nudged()


def test_any_player_invites_and_their_holds_go_with_them(friends):
    ada, ben, cleo = friends
    table = open_lobby([make_person("Zed"), ada])
    for person in ben, cleo:
        inviting.invite(table.pk, ada, person.pk)
    tap(ada, table, f"release:{cleo.invitations.get().pk}")
    assert nudged() == {ben}
    lobby.leave(table.pk, ada)
    assert set(table.invitations.values_list("status", flat=True)) == {"released"}
    assert nudged() == set()
    assert "The player who invited you has left" in client_for(ben).get("/").text


def test_the_api_declines_and_releases_a_rematchs_seats(friends):
    ada, ben, cleo = friends
    last = ada.seats.get().table_id
    view = ApiClient(ada).post(f"tables/{last}/rematch").json()
    [mine] = ApiClient(ben).get("invitations").json()["invitations"]
    assert (mine["table"], mine["rematch_of"], mine["sender"]) == (view["id"], str(last), "Ada")
    assert ApiClient(ben).post(f"tables/{view['id']}/decline").json()["status"] == "declined"
    release = {"invitation": cleo.invitations.get().pk}
    view = ApiClient(ada).post(f"tables/{view['id']}/release", release).json()
    statuses = {one["name"]: one["status"] for one in view["invitations"]}
    assert statuses == {"Ben": "declined", "Cleo": "released"}
    assert ApiClient(cleo).post("join", {"code": mine["code"]}).json()["seat"] == 1


def test_a_record_counts_the_games_that_two_finished_together():
    ada, ben, cleo = (make_person(name) for name in ("Ada", "Ben", "Cleo"))
    for winner, *losers in [ada, ben], [ada, ben, cleo], [ben, ada], [cleo, ada, ben], [ben, cleo]:
        game = Game([winner, *losers])
        for loser in losers:
            game.move(game.people.index(loser), "forfeit")
    Game([ada, make_person("Dev")])
    found = {one.name: one[4:] for one in acquaintances.of(ada, 0, 10)}
    assert found == {"Dev": (0, 0, 0, 0, 0), "Ben": (4, 2, 1, 2, 1), "Cleo": (2, 1, 1, 1, 1)}
    assert next(iter(found)) == "Dev"


def test_someone_who_never_equipped_a_token_is_known_by_their_last():
    ada, ben, cleo = make_person("Ada"), make_person("Ben"), make_person("Cleo")
    cleo.token = "duck"
    cleo.save()
    Game([ben, ada])
    Game([ada, ben, cleo]).table.seats.filter(person=ben).update(token="rocket")
    found = {one.name: one.token for one in acquaintances.of(ada, 0, 10)}
    assert found == {"Ben": "rocket", "Cleo": "duck"}


def test_invitations_follow_a_guest_to_their_account_and_never_double():
    ada, guest, account = make_person(), make_guest(), make_person("Gus")
    Game([ada, guest, account])
    only, both, seated = open_lobby([ada]), open_lobby([ada]), open_lobby([ada, account])
    for table, person in (only, guest), (both, guest), (both, account), (seated, guest):
        inviting.invite(table.pk, ada, person.pk)
    inviting.invite((own := open_lobby([guest])).pk, guest, ada.pk)
    lifecycle.merge(guest, account)
    assert {one.table for one in account.invitations.all()} == {only, both}
    assert data_of(account)["invitations_sent"] == [
        {"table": own.title, "to": "Ada", "status": "held"}
    ]
    assert [one["from"] for one in data_of(account)["invitations_received"]] == ["Ada"] * 2


def test_a_deleted_person_leaves_no_invitation_and_no_name(friends):
    ada, ben, cleo = friends
    inviting.invite((hers := open_lobby([ada])).pk, ada, ben.pk)
    lobby.decline(hers.pk, ben)
    inviting.invite((his := open_lobby([ada, ben])).pk, ben, cleo.pk)
    lobby.leave(his.pk, ben)
    lifecycle.erase(ben)
    assert list(Invitation.objects.values_list("person", "sender")) == [(cleo.pk, None)]
    assert "Ben" not in str(list(Notice.objects.values()))


@pytest.mark.django_db(transaction=True)
def test_two_who_invite_at_once_hold_only_the_last_seat(friends):
    ada, ben, cleo = friends
    table = open_lobby([ada])
    for _ in range(4):
        seating.add(table.pk, ada)
    race(*(lambda one=one: inviting.invite(table.pk, ada, one.pk) for one in (ben, cleo)))
    assert table.invitations.count() == len(nudged()) == 1
