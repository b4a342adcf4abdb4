import re

import pytest
from playwright.sync_api import expect

from benchmarks.app_driver import (
    get_player,
    get_slider,
    navigate_to_page,
    wait_for_digest,
    wait_for_rerun,
)
from itss.experiments.runner import load_builtin_dataset, run_itss
from itss.experiments.settings import Settings
from tests.e2e.helpers import PHONE_VIEWPORT, select_option


def open_view(page, name):
    page.get_by_role("tab", name=name, exact=True).click()
    wait_for_rerun(page)


def get_cell_labels(page):
    return page.locator(".heatmap-label text")


@pytest.mark.parametrize(
    ("view", "column_count", "row_count", "column", "row", "changes"),
    [
        ("Map", 9, 7, 7, 1, {"omega": 30, "gamma2": 0.03}),
        ("Shift map", 13, 6, 8, 4, {"shift": 4, "gamma1": 1, "gamma2": 1}),
    ],
)
def test_heatmap_cell_opens_playground_with_same_score(
    open_page, view, column_count, row_count, column, row, changes
):
    settings = Settings().replace_values(**changes)
    score = f"{run_itss(load_builtin_dataset(settings), settings).scores['accuracy']:.0%}"
    page = open_page("/sensitivity")
    open_view(page, view)
    select_option(page, "map_metric", "Accuracy")
    expect(get_cell_labels(page)).to_have_count(column_count * row_count)
    expect(get_cell_labels(page).nth(row * column_count + column)).to_have_text(score)

    bounds = page.locator(".nsewdrag").bounding_box()
    # Near a corner, to check that the whole cell responds to the pointer.
    x = bounds["x"] + bounds["width"] * (column + 0.85) / column_count
    y = bounds["y"] + bounds["height"] * (1 - (row + 0.85) / row_count)
    page.mouse.move(x, y)
    expect(page.locator(".hoverlayer")).to_contain_text(f"Accuracy: {score}")
    page.mouse.click(x, y)

    expect(page.get_by_text(f"{score} right (").first).to_be_visible()
    for name, value in changes.items():
        expect(page).to_have_url(re.compile(f"[?&]{name}={value}(&|$)"))

    # The view is restored, and the earlier click does not trigger another navigation.
    navigate_to_page(page, "Sensitivity")
    expect(get_cell_labels(page).nth(row * column_count + column)).to_have_text(score)


def test_ranking_sorts_bars_in_descending_order(open_page):
    page = open_page("/sensitivity")
    bars = page.locator(".ranking .bar")
    expect(bars).to_have_count(6)
    widths = [bar.bounding_box()["width"] for bar in bars.all()]
    assert widths == sorted(widths, reverse=True)
    assert widths[0] > 1.5 * widths[-1]
    expect(bars.last).to_be_in_viewport()


def test_scrub_timeline_updates_offline(open_page):
    page = open_page("/sensitivity")
    open_view(page, "Scrub")
    wait_for_digest(page)
    caption = get_player(page).locator(".caption")
    expect(caption).to_have_text("γ2 = 0.3")
    get_slider(page, "gamma2").press("ArrowRight")
    expect(caption).to_have_text("γ2 = 1")
    wait_for_rerun(page)

    centers_script = "({player}) => player.scenes[0].frame.v.flat()"
    page.context.set_offline(True)
    get_player(page).get_by_role("slider").press("End")
    expect(caption).to_have_text("γ2 = 10")
    settings = Settings().replace_values(gamma2=10)
    expected = run_itss(load_builtin_dataset(settings), settings).result.centers.ravel()
    assert get_player(page).evaluate(centers_script) == pytest.approx(expected)


def test_heatmap_fits_phone_and_uses_dark_theme_text_color(open_page):
    page = open_page("/sensitivity", viewport=PHONE_VIEWPORT, color_scheme="dark")
    expect(page.get_by_text(re.compile("matters? most"))).to_be_visible()
    open_view(page, "Map")
    expect(get_cell_labels(page).first).to_have_css("fill", "rgb(236, 237, 240)")
    bounds = page.locator(".js-plotly-plot").bounding_box()
    assert bounds["x"] + bounds["width"] <= PHONE_VIEWPORT["width"]
