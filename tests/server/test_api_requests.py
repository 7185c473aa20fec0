"""How the API reads a request, and in which order it finds fault with one."""

import pytest

from tests.server.running import ok

RELEASED_OPERATIONS = """
    act act_together add_homebrew change_campaign change_member change_standing create_campaign
    create_character delete_campaign delete_character export find_morphs follow_events get_campaign
    get_campaign_notes get_character get_character_notes get_document get_forecast get_homebrew get_odds
    get_plan get_portrait import_ invite list_campaigns list_characters list_devices list_invites
    list_members make_recovery_link preview read_log remove_homebrew remove_member remove_portrait
    replace_document restore_campaign restore_character revoke_devices revoke_invites roll search_catalogue
    set_portrait undo_entry undo_last write_campaign_notes write_character_notes
"""


def test_the_released_operation_ids_stay(owner):
    paths = ok(owner.get("/api/v1/openapi.json"))["paths"]
    ids = [operation["operationId"] for methods in paths.values() for operation in methods.values()]
    assert len(set(ids)) == len(ids)
    assert set(RELEASED_OPERATIONS.split()) <= set(ids)


def test_a_misspelt_parameter_is_an_error_and_not_a_public_roll(table):
    before = table.gm.log(table.id)
    response = table.gm.act(table.ada, "roll_dice", query={"secert": True})
    assert (response.status_code, response.json()["problems"][0]["place"]) == (422, "secert")
    assert "secret" in response.json()["detail"]
    assert table.gm.log(table.id) == before


@pytest.mark.parametrize("body", [b"", b"{", b"null", b"[]", b'{"txet": "x"}'])
def test_permission_comes_before_bad_input(table, owner, client, body):
    people = client(), owner.invite(owner.campaign(), "gm"), table.player, table.gm
    for path in (f"/api/v1/campaigns/{table.id}/notes", f"/api/v1/characters/{table.ada}/notes"):
        responses = [one.put(path, content=body) for one in people]
        assert [one.status_code for one in responses] == [401, 404, 403, 422]
        assert responses[-1].json()["code"] == "input.problems"


def test_a_body_can_be_yaml(table):
    headers = {"Content-Type": "application/yaml"}
    notes = ok(table.gm.put(f"/api/v1/campaigns/{table.id}/notes", content="text: Tür", headers=headers))
    assert notes["text"] == "Tür"


def test_a_wrong_method_is_told_the_right_ones(table):
    response = table.gm.api("POST", f"/campaigns/{table.id}")
    assert (response.status_code, response.json()["code"]) == (405, "server.bad_method")
    assert response.headers["allow"] == "GET, PATCH, DELETE"


def test_head_is_answered_like_get(live_table):
    path = f"/api/v1/campaigns/{live_table.id}"
    head, get = live_table.gm.head(path), live_table.gm.get(path)
    assert (head.status_code, head.content, head.headers["content-type"]) == (200, b"", "application/json")
    assert get.status_code == 200
