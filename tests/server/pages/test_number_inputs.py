"""A browser's own number input drops or rereads what was typed, so the pages must not use it."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import resleeve


def test_no_template_has_a_number_input():
    templates = list(Path(resleeve.__file__).parent.rglob("*.html"))
    assert len(templates) > 50
    assert [path.name for path in templates if 'type="number"' in path.read_text("utf-8")] == []


@pytest.mark.parametrize(("locale", "problem"), [("en-GB", "12000 or 12"), ("de-DE", "12000 oder 12")])
def test_a_whole_number_is_typed_as_people_write_it(device, server, locale, problem):
    id = server.owner.character(server.owner.campaign(), wounds=3)
    phone = device(locale=locale).open(server.link).open(f"/characters/{id}")
    phone.page.locator('[data-open*="change_health"]:visible').first.click()
    phone.submit(wounds="12.000" if locale == "en-GB" else "12,000")
    expect(phone.dialog).to_contain_text(problem)
    phone.fill(wounds="−1")
    phone.dialog.locator('.stepper:has([name="wounds"]) [data-step="1"]').click(click_count=2)
    phone.submit()
    assert server.owner.sheet(id)["wounds"] == 4
