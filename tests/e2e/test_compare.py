import pytest
from playwright.sync_api import expect

from benchmarks.app_driver import LAPTOP_VIEWPORT, get_player, wait_for_digest
from itss.experiments.methods import METHODS, run_methods
from itss.experiments.runner import load_builtin_dataset
from itss.experiments.settings import Settings
from tests.e2e.helpers import PHONE_VIEWPORT


@pytest.mark.parametrize("viewport", [LAPTOP_VIEWPORT, PHONE_VIEWPORT])
def test_compare_scrubber_updates_six_panels_within_viewport(open_page, viewport):
    page = open_page("/compare", viewport=viewport)
    wait_for_digest(page)
    expect(get_player(page).locator(".title")).to_contain_text(list(METHODS))
    scrubber = get_player(page).get_by_role("slider")
    for element in (*get_player(page).locator(".panel canvas").all(), scrubber):
        expect(element).to_be_in_viewport(ratio=0.99)

    scrubber.fill("2")
    expect(get_player(page)).to_have_attribute("data-iteration", "2")
    drawn_centers = get_player(page).evaluate(
        "({player}) => player.scenes.map(({frame}) => frame.v.flat())"
    )
    runs = run_methods(load_builtin_dataset(Settings()), Settings())
    for centers, run in zip(drawn_centers, runs.values(), strict=True):
        assert centers == pytest.approx(
            run.result.center_history[min(2, run.result.n_iter)].ravel()
        )


def test_seed_comparison_reports_negative_transfer_and_downloads(open_page):
    page = open_page("/compare?data=rotated")
    page.get_by_text("Scores over many seeds").click()
    row = page.get_by_role("row").filter(has=page.get_by_text("FCM", exact=True))
    expect(row).to_contain_text("ITSS-FPCM loses to it", timeout=90_000)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download every run").click()
    assert len(download.value.path().read_text("utf-8").splitlines()) == 1 + 20 * 8


def test_compare_titles_give_baseline_score_and_score_by_name(open_page):
    page = open_page("/compare?data=penguins_years")
    expect(get_player(page).locator(".title").first).to_have_text("FCM · ends 87% right")
    page = open_page("/compare?data=rotated&turn=120")
    expect(get_player(page).locator(".title").nth(4)).to_contain_text("0% right (98% if renamed)")
