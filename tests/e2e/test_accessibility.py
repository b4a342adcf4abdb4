import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.app_driver import get_player, wait_for_digest, wait_for_rerun
from itss.ui.navigation import PAGES
from tests.e2e.helpers import PHONE_VIEWPORT


@pytest.mark.parametrize("color_scheme", ["light", "dark"])
@pytest.mark.parametrize("path", ["/", "/compare"])
def test_player_has_no_serious_axe_violations(open_page, path, color_scheme):
    page = open_page(path, color_scheme=color_scheme)
    wait_for_digest(page)
    wait_for_rerun(page)
    results = Axe().run(page, "[data-testid=stBidiComponentIsolated]", {}).response
    assert "button-name" in [rule["id"] for rule in results["passes"]]
    assert not [
        rule["id"] for rule in results["violations"] if rule["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("name", PAGES)
def test_page_fits_phone_width(open_page, name):
    page = open_page("/" + name.replace("playground", ""), viewport=PHONE_VIEWPORT)
    page.wait_for_url("**v=1*")
    wait_for_rerun(page)
    main = page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth") <= PHONE_VIEWPORT["width"]


def test_presentation_mode_keeps_player_and_sliders_in_viewport(open_page):
    page = open_page()
    wait_for_digest(page)
    page.get_by_text("Present", exact=True).click()
    expect(page.get_by_test_id("stTopNavLink")).to_have_count(0)
    expect(page.get_by_test_id("stExpander")).to_have_count(0)
    expect(get_player(page)).to_be_in_viewport(ratio=1)
    expect(page.locator(".st-key-gamma2")).to_be_in_viewport(ratio=1)
