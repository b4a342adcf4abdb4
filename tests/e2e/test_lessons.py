import re

import pytest
from playwright.sync_api import expect

from benchmarks.app_driver import (
    LAPTOP_VIEWPORT,
    click_button,
    get_player,
    navigate_to_page,
    wait_for_digest,
    wait_for_rerun,
)
from itss.lessons.catalog import LESSONS
from tests.e2e.helpers import PHONE_VIEWPORT, expect_new_digest


def get_question_heading(page, number):
    return page.get_by_role("heading", name=LESSONS[number - 1].question)


def test_lesson_stays_in_sync_with_url(open_page):
    page = open_page("/lessons?lesson=3")
    expect(get_question_heading(page, 3)).to_be_visible()
    click_button(page, "Next lesson")
    expect(get_question_heading(page, 4)).to_be_visible()
    expect(page).to_have_url(re.compile(r"lesson=4\b"))
    page.go_back()
    expect(get_question_heading(page, 3)).to_be_visible()

    navigate_to_page(page, "Playground")
    expect(page).not_to_have_url(re.compile("lesson"))
    navigate_to_page(page, "Lessons")
    expect(get_question_heading(page, 3)).to_be_visible()


def test_lesson_preset_opens_in_playground_with_same_accuracy(open_page):
    page = open_page("/lessons?lesson=7")
    with expect_new_digest(page):
        page.get_by_role("radio", name="55°").click()
    metrics_text = page.locator(".st-key-lesson_metrics").inner_text()
    accuracy = re.search(r"Accuracy: (\d+%)", metrics_text)[1]
    click_button(page, "Open in the Playground")
    expect(page.get_by_text(f"Transfer hurts here: {accuracy} right")).to_be_visible()


@pytest.mark.parametrize("viewport", [LAPTOP_VIEWPORT, PHONE_VIEWPORT], ids=["laptop", "phone"])
def test_largest_lesson_fits_viewport_with_equations(open_page, viewport):
    page = open_page("/lessons?lesson=7", viewport=viewport)
    wait_for_digest(page)
    wait_for_rerun(page)
    equations = page.locator(".katex-display .katex-html")
    expect(equations).to_have_count(5)
    assert equations.evaluate_all("nodes => nodes.every(n => n.scrollWidth <= n.clientWidth + 2)")
    bounds = get_player(page).bounding_box()
    assert bounds["x"] + bounds["width"] <= viewport["width"]
    assert viewport == PHONE_VIEWPORT or bounds["y"] + bounds["height"] <= viewport["height"]
