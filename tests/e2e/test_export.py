import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.app_driver import (
    get_player,
    get_slider,
    navigate_to_page,
    start_server,
    upload_file,
    wait_for_digest,
    wait_for_rerun,
)
from itss.ui.navigation import PAGES
from tests.e2e.helpers import download_file, expect_new_digest, play_to_end
from tests.fixtures.datasets import SPECIAL_CHARACTER_NAMES, make_upload_table


@pytest.fixture
def page_with_upload(open_page, tmp_path):
    make_upload_table().to_csv(tmp_path / "mine.csv", index=False)
    page = open_page("/data?gamma1=0.77")
    upload_file(page, "target", tmp_path / "mine.csv")
    navigate_to_page(page, "Playground")
    page.get_by_text("Downloads", exact=True).click()
    return page


def test_url_reproduces_run_in_new_session(open_page):
    page = open_page("/?data=noisy&turn=12.5&seed=4&start_points=0_0_1_1_-1_2")
    with expect_new_digest(page):
        get_slider(page, "beta").press("ArrowRight")
    assert wait_for_digest(open_page("/?" + page.url.partition("?")[2])) == wait_for_digest(page)


@pytest.mark.parametrize("name", [name for name in PAGES if name != "playground"])
def test_deep_link_loads_as_first_request_to_server(open_page, name):
    with start_server() as new_server:
        page = open_page(f"/{name}?alpha=3", url=new_server.url)
        expect(page.get_by_test_id("stTopNavLink")).to_have_count(len(PAGES))
        page.wait_for_url(f"**/{name}?*v=1*alpha=3*")
        wait_for_rerun(page)
        assert page.get_by_test_id("stMain").inner_text()


def test_experiment_file_restores_upload_in_new_session(page_with_upload, open_page, tmp_path):
    experiment_path = download_file(page_with_upload, "Experiment file", tmp_path)
    assert "cannot carry" in page_with_upload.get_by_test_id("stMain").inner_text()
    other_page = open_page("/data")
    other_page.get_by_role("tab", name="Experiment file").click()
    file_input = other_page.locator(".st-key-experiment_file input[type=file]")
    file_input.set_input_files(
        {"name": "cut.json", "mimeType": "", "buffer": experiment_path.read_bytes()[:900]}
    )
    expect(other_page.get_by_test_id("stAlert")).to_contain_text("truncated")
    assert "data=opening" in other_page.url
    file_input.set_input_files(experiment_path)
    expect(get_player(other_page)).to_have_attribute("data-run", wait_for_digest(page_with_upload))


def test_downloads_provide_result_csv_and_png(page_with_upload, tmp_path):
    csv_path = download_file(page_with_upload, "Rows with their clusters", tmp_path)
    assert len(pd.read_csv(csv_path)) == 60
    png_path = download_file(page_with_upload, "Save as PNG", tmp_path)
    assert png_path.read_bytes().startswith(b"\x89PNG")


def test_png_and_replay_carry_warning_data_and_settings(open_page, tmp_path):
    page = open_page("/?data=rotated&turn=120&source_offset=0.5_0")
    wait_for_digest(page)
    page.evaluate(
        """() => {
            const {prototype} = CanvasRenderingContext2D, {fillText} = prototype;
            prototype.fillText = function (text, ...position) {
                if (!this.canvas.isConnected) (window.words ??= []).push(text);
                fillText.call(this, text, ...position);
            };
        }"""
    )
    download_file(page, "Save as PNG", tmp_path)
    png_text = page.evaluate("words.join(' ')")
    page.get_by_text("Downloads", exact=True).click()
    replay = open_page("", url=download_file(page, "Replay", tmp_path).as_uri())
    wait_for_digest(replay)
    for text in (png_text, replay.locator("main").inner_text()):
        assert "Clusters have the wrong class names" in text
        assert "Data: Rotated source, changed (turn = 120°)" in text
        assert "α = 1, β = 1, ω = 1, γ1 = 0.3, γ2 = 0.3, seed = 0" in text
        assert "The source is drawn shifted (arrows), by +0.5 in x and 0 in y" in text


def test_replay_plays_offline_and_escapes_labels(page_with_upload, open_page, tmp_path):
    replay_path = download_file(page_with_upload, "Replay", tmp_path)
    page = open_page("", url=replay_path.as_uri(), offline=True)
    assert wait_for_digest(page) == wait_for_digest(page_with_upload)
    for checked_page in (page, page_with_upload):
        for name in SPECIAL_CHARACTER_NAMES:
            expect(checked_page.get_by_label("Legend")).to_contain_text(name)
    assert {0, 1, 2} <= play_to_end(page)
