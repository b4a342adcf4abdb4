"""The Data page in a real browser."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from benchmarks.app_driver import (
    click_button,
    get_player,
    navigate_to_page,
    upload_file,
    wait_for_rerun,
)
from tests.e2e.helpers import download_file, expect_new_digest, get_screen_position, select_option
from tests.fixtures.file_formats import make_example_table


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    wait_for_rerun(page)


def select_radio(page, name):
    page.get_by_role("radio", name=name, exact=True).click()
    wait_for_rerun(page)


def draw_stroke(page, start, end):
    with expect_new_digest(page):
        page.mouse.move(*get_screen_position(page, start))
        page.mouse.down()
        page.mouse.move(*get_screen_position(page, end))
        page.mouse.up()


def get_drawn_points(page):
    """Return the target points and the source points that the player holds."""
    xy, target_count = get_player(page).evaluate(
        "({player: {points}}) => [[...points.xy], points.targetCount]"
    )
    return np.split(np.reshape(xy, (-1, 2)), [target_count])


def run_in_playground(page):
    click_button(page, "Run in the Playground")
    page.locator("[data-testid=player][data-layout=full][data-run]").wait_for()
    wait_for_rerun(page)


def test_upload_runs_and_persists_across_pages(open_page, tmp_path):
    with pd.ExcelWriter(tmp_path / "birds.xlsx") as workbook:
        make_example_table(60).to_excel(workbook, sheet_name="all", index=False)
        make_example_table(30).to_excel(workbook, sheet_name="some", index=False)
    (tmp_path / "empty.csv").touch()
    page = open_page("/data")
    upload_file(page, "target", tmp_path / "birds.xlsx")
    select_option(page, "upload_target_sheet", "some")
    upload_file(page, "target", tmp_path / "empty.csv")
    expect(page.get_by_text("The file is empty")).to_be_visible()
    run_in_playground(page)
    assert list(map(len, get_drawn_points(page))) == [9, 21]
    navigate_to_page(page, "Data")
    expect(page.get_by_text("birds.xlsx: 30 × 3")).to_be_visible()


def test_row_download_keeps_ids_and_uploads_to_chosen_split(open_page, tmp_path):
    ids = [f"{i:05}" for i in range(30)]
    table = make_example_table()[["x", "y"]].assign(
        id=ids, tree=["Oak", "Elm", "Ash"] * 10, site=["North"] * 18 + ["South"] * 12
    )
    table.to_csv(tmp_path / "trees.csv", index=False)
    page = open_page("/data")
    upload_file(page, "target", tmp_path / "trees.csv")
    select_option(page, "role_domain", "site")
    summary = page.get_by_text("12 target rows, 18 source rows, 3 classes")
    expect(summary).to_be_visible()
    run_in_playground(page)
    page.get_by_text("Downloads", exact=True).click()
    path = download_file(page, "Rows with their clusters", tmp_path)
    assert pd.read_csv(path, dtype=str)["id"].tolist() == ids
    other_page = open_page("/data")
    upload_file(other_page, "target", path)
    expect(other_page.get_by_text("12 target rows, 18 source rows, 3 classes")).to_be_visible()


def test_upload_renders_markup_as_plain_text(open_page, tmp_path):
    labels = {1: "<b>bold</b>", 2: "**strong**", 3: "[link](page)"}
    table = make_example_table().replace({"label": labels})
    table.to_csv(tmp_path / "_target_ *a*.csv", index=False)
    table[table.label == labels[1]].to_csv(tmp_path / "source.csv", index=False)
    page = open_page("/data")
    upload_file(page, "target", tmp_path / "_target_ *a*.csv")
    upload_file(page, "source", tmp_path / "source.csv")
    expect(page.get_by_text("the source lacks")).to_contain_text("“**strong**”, “[link](page)”")
    expect(page.get_by_text("_target_ *a*.csv and source.csv:")).to_be_visible()
    expect(get_player(page).get_by_text(labels[1]).last).to_be_visible()


def test_draw_tab_paints_erases_and_undoes(open_page):
    page = open_page("/data")
    open_tab(page, "Draw")
    draw_stroke(page, [-4, 2], [4, 2])
    select_radio(page, "Source")
    select_radio(page, "B")
    draw_stroke(page, [-4, -2], [4, -2])
    target, source = get_drawn_points(page)
    assert min(len(target), len(source)) > 50
    assert max(np.abs(target[:, 1] - 2).max(), np.abs(source[:, 1] + 2).max()) < 1
    expect(get_player(page).get_by_role("list")).to_contain_text("Class B")

    select_radio(page, "Erase")
    draw_stroke(page, [0, 3], [0, -3.5])
    remaining_target, remaining_source = get_drawn_points(page)
    assert len(remaining_target) == len(target)
    assert np.abs(remaining_source[:, 0]).min() > 0.8 and len(remaining_source) > len(source) / 2

    with expect_new_digest(page):
        click_button(page, "Undo")
    run_in_playground(page)
    assert list(map(len, get_drawn_points(page))) == [len(target), len(source)]
    navigate_to_page(page, "Data")
    expect(page.get_by_role("radio", name="Erase")).to_be_checked()


def test_draw_tab_paints_on_enter_key(open_page):
    page = open_page("/data")
    open_tab(page, "Draw")
    with expect_new_digest(page):
        get_player(page).get_by_role("img").first.press("Enter")
    assert list(map(len, get_drawn_points(page))) == [1, 0]
