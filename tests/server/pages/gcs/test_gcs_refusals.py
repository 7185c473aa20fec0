def test_a_file_that_is_no_sheet_says_why_and_a_spectator_cannot_import(owner):
    campaign = owner.campaign("eclipse")
    url, file = f"/campaigns/{campaign}/gcs/import", {"file": ("list.gcs", b'{"version": 5, "rows": []}')}
    reply = owner.post(url, files=file)
    assert reply.status_code == 422 and "not a character sheet" in reply.text
    assert owner.post(url, data={"sheet": "garbled"}).status_code == 422
    assert owner.invite(campaign, "spectator").post(url, files=file).status_code == 403
    assert owner.get(f"/campaigns/{owner.campaign()}/gcs/import").status_code == 409
