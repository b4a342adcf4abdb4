"""Widgets show the settings in effect, whichever way they were set."""

import re

from playwright.sync_api import expect

from benchmarks.app_driver import get_slider, navigate_to_page, wait_for_digest, wait_for_rerun
from tests.e2e.helpers import expect_new_digest, select_option


def test_sliders_keep_values_across_pages(open_page):
    page = open_page("/?omega=3&data=shifted")
    wait_for_digest(page)
    for name in ("Compare", "Sensitivity", "Playground", "Data", "Compare", "Playground"):
        navigate_to_page(page, name)
        page.wait_for_url(f"**/{'' if name == 'Playground' else name.lower()}?*")
        wait_for_rerun(page)
        if name != "Data":
            expect(get_slider(page, "omega")).to_have_attribute("aria-valuetext", "3")
            expect(get_slider(page, "label_ratio")).to_have_attribute("aria-valuetext", "5%")


def test_collapsed_settings_keep_values_when_reopened(open_page):
    page = open_page("/?shift=2")
    wait_for_digest(page)
    for _ in range(3):
        page.get_by_text("More settings").click()
        expect(get_slider(page, "shift")).to_have_attribute("aria-valuetext", "2")
        page.get_by_text("More settings").click()
        expect(get_slider(page, "shift")).to_have_count(0)
        wait_for_rerun(page)


def test_inspector_updates_cluster_names_when_classes_change(open_page):
    page = open_page("/?classes=6")
    wait_for_digest(page)
    page.get_by_text("Equations, with").click()
    wait_for_rerun(page)
    select_option(page, "data", "Penguins, male to female")
    with expect_new_digest(page):
        get_slider(page, "omega").press("ArrowRight")
    cluster = page.locator(".st-key-inspector_cluster").get_by_role("combobox")
    expect(cluster).to_have_value(re.compile("Adelie|Chinstrap|Gentoo"))
