"""Whoever a GM removes, signs out or demotes does not get back in by any link that they had."""

import re

import pytest

from resleeve.server.errors import NotSignedIn
from resleeve.server.services import authentication, people
from resleeve.server.store.models import LINKS, DocumentRow
from resleeve.server.web.requests import COOKIE
from tests.server.running import OWNER, ok
from tests.server.test_backups import done


@pytest.fixture(params=["recorded", "from an earlier release"])
def age(request):
    """`age(campaign)` takes away the record of links, which earlier releases did not keep."""

    def forget(campaign):
        if request.param != "recorded":
            DocumentRow.objects.filter(campaign_id=campaign, kind=LINKS).delete()

    return forget


def join(visitor, link, name="Mira"):
    assert visitor.post(f"/join/{link['token']}", data={"name": name}).status_code == 303
    return visitor


def member_url(visitor, campaign):
    return f"/campaigns/{campaign}/members/" + ok(visitor.api("GET", f"/campaigns/{campaign}"))["member"]


def is_in(visitor):
    return visitor.api("GET", "/campaigns").status_code == 200


def admits(client, link):
    return client().post(link["url"], data={"name": "Somebody"}).status_code == 303


def recovery(maker, visitor, campaign):
    return ok(maker.api("POST", f"{member_url(visitor, campaign)}/recovery"))


def remove(gm, visitor, campaign):
    ok(gm.api("DELETE", member_url(visitor, campaign)))


def sign_out(gm, visitor, campaign):
    member = member_url(visitor, campaign).rpartition("/")[2]
    devices = ok(gm.api("GET", f"/campaigns/{campaign}/devices"))["devices"]
    device = next(one["id"] for one in devices if one["member"] == member)
    ok(gm.api("DELETE", f"/campaigns/{campaign}/devices/{device}"))


def demote(gm, visitor, campaign, role="spectator"):
    ok(gm.api("PATCH", member_url(visitor, campaign), {"role": role}))


@pytest.mark.parametrize("lock_out", [remove, sign_out, demote])
def test_the_groups_invite_ends_and_the_others_stay_in(owner, client, age, lock_out):
    campaign = owner.campaign()
    overlay, group = owner.invite(campaign, "spectator"), owner.invite(campaign)
    mira, noor = join(client(), group.link), join(client(), group.link, "Noor")
    program = owner.invite(campaign)
    age(campaign)
    lock_out(owner, mira, campaign)
    assert not admits(client, group.link)
    assert mira.post(group.link["url"], data={"name": "Mira"}).status_code == 401
    assert [is_in(one) for one in (group, noor, overlay, program)] == [False, True, True, True]
    assert not admits(client, program.link)
    assert admits(client, overlay.link) == (lock_out is demote)
    assert "An invite (player) no longer works" in str(owner.log(campaign))
    assert admits(client, owner.invite(campaign).link)


def test_a_later_invite_of_the_group_ends_too_but_not_a_programs_earlier_one(owner, client):
    campaign = owner.campaign()
    program, first = owner.invite(campaign, label="Dice bot"), owner.invite(campaign)
    mira = join(client(), first.link)
    second = owner.invite(campaign)
    join(client(), second.link, "Noor")
    remove(owner, mira, campaign)
    assert [is_in(one) for one in (first, second, program)] == [False, False, True]
    [left] = ok(owner.api("GET", f"/campaigns/{campaign}/invites"))["invites"]
    assert (left["label"], left["closed"]) == ("Dice bot", True)


@pytest.mark.parametrize("lock_out", [remove, sign_out, demote])
def test_the_links_that_a_gm_made_end_with_their_seat(owner, client, age, lock_out):
    campaign = owner.campaign()
    mira = join(client(), owner.invite(campaign, "gm").link)
    noor = join(client(), owner.invite(campaign, "gm").link, "Noor")
    spare, noors_seat = mira.invite(campaign, "gm"), recovery(mira, noor, campaign)
    program = owner.invite(campaign, "gm")
    ok(program.api("POST", f"/campaigns/{campaign}/rolls", {"expression": "1d6"}))
    age(campaign)
    lock_out(owner, mira, campaign)
    assert [admits(client, one) for one in (spare.link, noors_seat)] == [False, False]
    assert [is_in(one) for one in (spare, noor, program)] == [False, True, True]


def test_what_was_made_with_a_shared_invite_as_bearer_token_ends_too(owner, client):
    campaign = owner.campaign()
    shared = owner.invite(campaign, "gm")
    mira = join(client(), shared.link)
    spare, as_the_guest = shared.invite(campaign, "spectator"), client()
    assert as_the_guest.post(recovery(shared, shared, campaign)["url"]).status_code == 303
    remove(owner, mira, campaign)
    assert [is_in(one) for one in (shared, spare, as_the_guest)] == [False, False, False]


def test_an_earlier_recovery_link_does_not_undo_signing_out_but_a_new_one_does(owner, client):
    campaign = owner.campaign()
    mira = join(client(), owner.invite(campaign).link)
    url, earlier = member_url(mira, campaign), recovery(mira, mira, campaign)
    sign_out(owner, mira, campaign)
    assert not admits(client, earlier)
    assert admits(client, ok(owner.api("POST", f"{url}/recovery")))


def test_a_request_that_was_on_its_way_makes_no_invite(owner, client):
    campaign = owner.campaign()
    mira = join(client(), owner.invite(campaign, "gm").link)
    access = authentication.campaign_access(authentication.by_cookie(mira.cookies[COOKIE]), campaign)
    sign_out(owner, mira, campaign)
    with pytest.raises(NotSignedIn):
        people.invite(access, {"role": "gm"})


def test_going_by_ones_own_choice_leaves_the_invite_open(owner, client):
    campaign = owner.campaign()
    group = owner.invite(campaign, "gm")
    for go in (remove, sign_out, demote):
        mira = join(client(), group.link)
        go(mira, mira, campaign)
    join(client(), group.link).post("/sign-out")
    assert is_in(group) and admits(client, group.link)


def test_a_player_cannot_end_the_groups_invite_by_leaving_as_its_bearer(owner, client):
    campaign = owner.campaign()
    group, program = owner.invite(campaign), owner.invite(campaign)
    join(client(), group.link)
    assert group.api("DELETE", member_url(group, campaign)).status_code == 403
    remove(program, program, campaign)
    assert admits(client, group.link) and not is_in(program)


@pytest.mark.parametrize(("language", "words"), [("en", "no longer works"), ("de", "gilt nicht mehr")])
def test_the_gm_is_told_and_has_a_new_invite_in_one_tap(owner, client, language, words):
    campaign, laptop = owner.campaign(), client()
    laptop.get(f"/owner/{OWNER}")
    laptop.headers["Accept-Language"] = language
    mira = join(client(), owner.invite(campaign).link)
    told = laptop.post(f"{member_url(mira, campaign)}/remove").text
    assert words in told
    [button] = re.findall(r'data-post="([^"]+)"', told)
    [url] = re.findall(r'value="([^"]+/join/\w+)"', laptop.post(button).text)
    zoe = client()
    zoe.post(url, data={"name": "Zoe"})
    assert ok(zoe.api("GET", f"/campaigns/{campaign}"))["role"] == "player"


def test_an_export_takes_along_who_held_which_invite(owner, client, server):
    campaign = owner.campaign()
    program, group = owner.invite(campaign), owner.invite(campaign)
    noor = join(client(), group.link, "Noor")
    remove(owner, owner.invite(campaign), campaign)
    join(noor, (newer := owner.invite(campaign)).link)
    ok(
        server.owner.post(
            "/api/v1/imports", content=owner.api("GET", f"/campaigns/{campaign}/export").content
        )
    )
    assert server.client().get(f"/join/{program.token}").status_code == 401
    ok(server.owner.api("DELETE", member_url(noor, campaign)))
    assert [is_in(server.client(one.token)) for one in (program, newer)] == [True, False]


@pytest.mark.parametrize("way", ["restore", "restore a damaged database", "restore twice", "import"])
def test_nothing_older_readmits_anyone(start_server, tmp_path, way):
    server = start_server()
    done("backup", tmp_path / "empty", "--data", server.data)
    campaign = server.owner.campaign()
    group, leaders = server.owner.invite(campaign), server.owner.invite(campaign, "gm")
    program = server.owner.invite(campaign)
    mira, noor = join(server.client(), group.link), join(server.client(), leaders.link, "Noor")
    ada = mira.character(campaign)
    done("backup", tmp_path / "monday", "--data", server.data)
    export = server.owner.api("GET", f"/campaigns/{campaign}/export").content
    demote(server.owner, noor, campaign, "player")
    remove(server.owner, mira, campaign)
    if way == "restore a damaged database":
        server.stop()
        (server.data / "resleeve.sqlite3").write_bytes(b"")
    if way in ("restore twice", "import"):
        done("restore", tmp_path / "empty", "--data", server.data)
    if way == "import":
        ok(server.owner.post("/api/v1/imports", content=export))
    else:
        done("restore", tmp_path / "monday", "--data", server.data)
    if way == "restore a damaged database":
        server.start()
    assert [is_in(one) for one in (mira, group, leaders, program)] == [False, False, False, True]
    assert not admits(server.client, program.link)
    members = ok(noor.api("GET", f"/campaigns/{campaign}/members"))["members"]
    assert [(one["name"], one["role"]) for one in members] == [("Noor", "player")]
    assert ok(server.owner.api("GET", f"/characters/{ada}"))["owner"] is None


def test_an_unused_invite_from_the_pages_is_no_way_back_as_a_bearer_token(owner, client):
    campaign = owner.campaign()
    page = owner.post(f"/campaigns/{campaign}/invite", data={"role": "spectator"}).text
    spare = client(re.search(r"/join/(\w+)", page)[1])
    gone = owner.invite(campaign)
    member = ok(gone.api("GET", f"/campaigns/{campaign}"))["member"]
    ok(spare.api("GET", f"/campaigns/{campaign}"))
    ok(owner.api("DELETE", f"/campaigns/{campaign}/members/{member}"))
    assert spare.api("GET", f"/campaigns/{campaign}").status_code == 401
