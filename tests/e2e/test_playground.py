from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from benchmarks.app_driver import (
    LAPTOP_VIEWPORT,
    click_button,
    get_player,
    get_slider,
    navigate_to_page,
    upload_file,
    wait_for_digest,
    wait_for_rerun,
)
from itss.cluster.decomposition import decompose_iteration
from itss.datasets.samples import get_sample_paths, load_sample
from itss.experiments.runner import load_builtin_dataset, run_itss
from itss.experiments.settings import SLIDER_SETTINGS, Settings
from itss.export.link_format import decode_query
from tests.e2e.helpers import expect_new_digest, get_screen_position, play_to_end


def get_url_settings(page):
    return decode_query(dict(parse_qsl(urlsplit(page.url).query, keep_blank_values=True)))[0]


def expect_iteration(page, iteration):
    expect(get_player(page)).to_have_attribute("data-iteration", str(iteration))


def assert_partition_matches_python(page, dataset=None):
    settings = get_url_settings(page)
    run = run_itss(dataset or load_builtin_dataset(settings), settings)
    drawn = get_player(page).evaluate(
        """({player}) => {
            const {u, t, rowCount} = player.scenes[0].partition;
            const rowNumbers = [...player.points.rowNumbers].slice(0, rowCount);
            return {u: [...u], t: [...t], rowNumbers, iteration: player.timeline.frameIndex};
        }"""
    )
    expected = decompose_iteration(run.result, drawn["iteration"])
    numbers = run.dataset.row_numbers
    rows = np.argsort(numbers)[np.searchsorted(np.sort(numbers), drawn["rowNumbers"])]
    assert_allclose(drawn["u"], expected.u[:, rows].T.ravel(), atol=1e-9)
    assert_allclose(drawn["t"], expected.t[:, rows].T.ravel(), atol=1e-9)
    return run


def test_player_matches_python_after_each_slider_and_control(open_page):
    page = open_page("/data")
    target_path, source_path = get_sample_paths("penguins_sexes")
    dataset = load_sample("penguins_sexes")
    upload_file(page, "target", target_path)
    upload_file(page, "source", source_path)
    navigate_to_page(page, "Playground")
    for name in SLIDER_SETTINGS:
        with expect_new_digest(page):
            get_slider(page, name).press("ArrowRight")
        assert getattr(get_url_settings(page), name) > getattr(Settings(), name)
        last_iteration = assert_partition_matches_python(page, dataset).result.n_iter
        expect_iteration(page, last_iteration)
    assert get_url_settings(page).data == "upload"

    assert {0, 1, last_iteration} <= play_to_end(page)
    for button, iteration in (("First frame", 0), ("Step forward", 1), ("Step back", 0)):
        click_button(page, button)
        expect_iteration(page, iteration)
        assert_partition_matches_python(page, dataset)
    page.get_by_role("slider", name="Timeline").fill("2")
    expect_iteration(page, 2)
    assert_partition_matches_python(page, dataset)


def test_player_autoplays_once_and_fits_laptop_viewport(open_page):
    page = open_page(reduced_motion="no-preference")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    bounds = get_player(page).bounding_box()
    assert bounds["y"] <= 300
    assert bounds["y"] + bounds["height"] <= LAPTOP_VIEWPORT["height"]
    for name in SLIDER_SETTINGS:
        expect(page.locator(f".st-key-{name}")).to_be_in_viewport(ratio=1)
    page.get_by_label("Speed").select_option("4")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect_iteration(page, assert_partition_matches_python(page).result.n_iter)


def test_player_keeps_zoom_and_paused_frame_after_slider_change(open_page):
    page = open_page()
    wait_for_digest(page)
    for key in ("Home", "ArrowRight", "ArrowRight", "+", "Shift+ArrowUp"):
        page.locator("[data-ref=panelGrid]").press(key)
    view = get_player(page).evaluate("root => root.player.viewport.userView")
    with expect_new_digest(page):
        get_slider(page, "omega").press("ArrowRight")
    assert view and get_player(page).evaluate("root => root.player.viewport.userView") == view
    expect_iteration(page, 2)


@pytest.mark.parametrize(
    ("frame_key", "setting_name"), [("v", "start_points"), ("x_hat", "representative_points")]
)
def test_handle_drag_updates_run(open_page, frame_key, setting_name):
    page = open_page("/?source_offset=0.5_-1")
    handle = f"player.payload.panels[0].frames[0].{frame_key}[1]"
    with expect_new_digest(page):
        page.mouse.move(*get_screen_position(page, handle))
        page.mouse.down()
        page.mouse.move(*get_screen_position(page, "[5, 4]"), steps=5)
        page.mouse.up()
    page.wait_for_function(
        "root => root.player.messageQueue.isIdle", arg=get_player(page).element_handle()
    )
    wait_for_rerun(page)
    assert getattr(get_url_settings(page), setting_name)
    run = assert_partition_matches_python(page)
    moved_points = (
        run.result.center_history[0] if frame_key == "v" else run.result.inputs.representatives
    )
    assert_allclose(moved_points[1], [5, 4], atol=0.05)


def test_inspector_opens_on_point_click_and_syncs_with_timeline(open_page):
    page = open_page()
    wait_for_digest(page)
    row = get_player(page).evaluate("root => root.player.points.rowNumbers[151]")
    page.mouse.click(*get_screen_position(page, "player.points.xy.slice(302, 304)"))
    expect(page.get_by_label("Row (or click a point)")).to_have_value(str(row))
    expect(page.locator(".katex-display")).to_have_count(4)
    expect(page.locator(".katex-error")).to_have_count(0)
    click_button(page, "First frame")
    expect(page.get_by_label("After iteration")).to_have_value("0")
    wait_for_rerun(page)
    page.get_by_label("After iteration").fill("3")
    page.get_by_label("After iteration").press("Enter")
    expect_iteration(page, 3)


def test_matrix_hover_shows_row_tooltip(open_page):
    page = open_page()
    wait_for_digest(page)
    page.locator("[data-ref=matrix]").hover(position={"x": 40, "y": 10})
    expect(page.locator("[data-ref=tooltip]")).to_contain_text("Target row")


def test_settings_persist_across_navigation_history_and_reload(open_page):
    page = open_page("/?alpha=3")
    first_digest = wait_for_digest(page)
    with expect_new_digest(page):
        get_slider(page, "gamma2").press("ArrowRight")
    second_digest = wait_for_digest(page)
    navigate_to_page(page, "Data")
    navigate_to_page(page, "Playground")
    expect(get_player(page)).to_have_attribute("data-run", second_digest)
    expect(get_slider(page, "gamma2")).to_have_attribute("aria-valuetext", "1")
    page.reload()
    assert wait_for_digest(page) == second_digest

    with expect_new_digest(page):
        get_slider(page, "gamma2").press("ArrowLeft")
    assert wait_for_digest(page) == first_digest
    page.go_back()
    expect(get_player(page)).to_have_attribute("data-run", second_digest)
    expect(get_slider(page, "gamma2")).to_have_attribute("aria-valuetext", "1")
    page.go_forward()
    expect(get_player(page)).to_have_attribute("data-run", first_digest)


def test_slider_applies_last_of_rapid_changes(open_page):
    page = open_page("/?omega=0.01")
    wait_for_digest(page)
    expected_digest = wait_for_digest(open_page("/?omega=30"))
    for _ in range(7):
        get_slider(page, "omega").press("ArrowRight", delay=60)
    expect(get_player(page)).to_have_attribute("data-run", expected_digest)
