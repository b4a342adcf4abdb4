"""A tab keeps its own data across a reload, a lost connection and a server restart."""

import re
import sys
from contextlib import ExitStack

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.app_driver import (
    click_button,
    find_free_port,
    get_player,
    get_slider,
    navigate_to_page,
    start_server,
    upload_file,
    wait_for_digest,
    wait_for_rerun,
)
from tests.e2e.helpers import download_file, expect_new_digest, select_option
from tests.e2e.tcp_proxy import start_proxy
from tests.e2e.test_data_page import (
    draw_stroke,
    get_drawn_points,
    open_tab,
    run_in_playground,
    select_radio,
)
from tests.fixtures.file_formats import make_example_table


class RestartableServer(ExitStack):
    """Its sessions expire a second after they disconnect."""

    def __enter__(self):
        self.port = find_free_port()
        self.restart_process()
        return self

    def restart_process(self):
        self.close()
        command = (sys.executable, "-m", "itss", "--server.disconnectedSessionTTL", "1")
        self.url = self.enter_context(start_server(command, self.port)).url


@pytest.fixture(scope="module")
def own_server(browser):
    with RestartableServer() as server:
        yield server


def add_upload(page, tmp_path):
    table = make_example_table(60)
    table.assign(z=np.arange(60) * 7 % 11 + 0.5).to_csv(tmp_path / "own.csv", index=False)
    open_tab(page, "Upload")
    upload_file(page, "target", tmp_path / "own.csv")
    select_option(page, "role_axis_1", "z")


def add_drawing(page, tmp_path):
    open_tab(page, "Draw")
    for name, y in (("A", -2), ("C", 2)):
        select_radio(page, name)
        draw_stroke(page, f"[-3, {y}]", f"[3, {y}]")


def wait_for_connection_state(page, is_connected):
    selector = "[data-test-connection-state=CONNECTED]"
    page.locator(selector).wait_for(state="attached" if is_connected else "detached")


def open_downloads(page):
    page.get_by_text("Downloads", exact=True).click()
    wait_for_rerun(page)


def download_rows(page, tmp_path):
    return download_file(page, "Rows with their clusters", tmp_path).read_bytes()


@pytest.mark.parametrize("add_data", [add_upload, add_drawing])
def test_reload_restores_run_for_this_tab_only(open_page, server, tmp_path, add_data):
    page = open_page("/data")
    add_data(page, tmp_path)
    run_in_playground(page)
    digest, text = wait_for_digest(page), page.get_by_test_id("stMain").inner_text()
    for _ in range(2):
        page.reload()
        assert wait_for_digest(page) == digest
        wait_for_rerun(page)
    assert page.get_by_test_id("stMain").inner_text() == text

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    for other in (other_tab, open_page(page.url.removeprefix(server.url))):
        expect(other.get_by_text("which a link cannot carry")).to_be_visible()
        assert wait_for_digest(other) != digest


def test_reload_restores_data_and_scene_that_are_not_in_use(open_page, tmp_path):
    page = open_page("/data?data=rotated&classes=5")
    add_upload(page, tmp_path)
    add_drawing(page, tmp_path)
    drawing_digest = wait_for_digest(page)
    open_tab(page, "Samples")
    page.get_by_role("radiogroup").get_by_text(re.compile("^Iris")).first.click()
    page.wait_for_url("**data=iris**")
    page.reload()
    expect(page.get_by_role("tab", name="Samples")).to_have_attribute("aria-selected", "true")
    expect(page.locator(".st-key-data_in_use")).to_contain_text("Iris")
    wait_for_rerun(page)
    open_tab(page, "Upload")
    expect(page.locator(".st-key-role_axis_1").get_by_role("combobox")).to_have_value("z")
    open_tab(page, "Generate")
    expect(page.get_by_text("5 classes")).to_be_visible()
    open_tab(page, "Draw")
    click_button(page, "Run in the Playground")
    page.wait_for_url("**data=drawn**")
    navigate_to_page(page, "Data")
    expect(get_player(page)).to_have_attribute("data-run", drawing_digest)


@pytest.mark.parametrize("add_data", [add_upload, add_drawing])
def test_restart_keeps_data_first_slider_move_and_downloads(
    open_page, own_server, tmp_path, add_data
):
    page = open_page("/data", own_server.url)
    add_data(page, tmp_path)
    run_in_playground(page)
    open_downloads(page)
    rows = download_rows(page, tmp_path)

    own_server.restart_process()
    assert download_rows(page, tmp_path) == rows

    own_server.close()
    wait_for_connection_state(page, is_connected=False)
    own_server.restart_process()
    wait_for_connection_state(page, is_connected=True)
    with expect_new_digest(page):  # while the new server is still importing its modules
        get_slider(page, "alpha").press("ArrowRight")
    expect(page).to_have_url(re.compile("data=(upload|drawn).*alpha=3&"))
    expect(get_slider(page, "alpha")).to_have_attribute("aria-valuetext", "3")
    expect(page.get_by_test_id("stAlert")).to_have_count(0)


def test_download_works_after_session_has_expired(open_page, own_server, tmp_path):
    with start_proxy(own_server.url) as proxy:
        page = open_page("/data", proxy.url)
        add_upload(page, tmp_path)
        run_in_playground(page)
        open_downloads(page)
        rows, read_token = download_rows(page, tmp_path), "sessionStorage['itss:token']"
        token = page.evaluate(read_token)
        with proxy.cut_connections():
            wait_for_connection_state(page, is_connected=False)
            page.wait_for_timeout(2000)
        assert download_rows(page, tmp_path) == rows
        assert page.evaluate(read_token) != token


@pytest.mark.parametrize("n_files", [1, 2], ids=["one_file_too_large", "quota_exceeded"])
def test_large_upload_warns_before_leaving_and_is_named_afterwards(open_page, tmp_path, n_files):
    page, dialogs = open_page("/data"), []
    page.on("dialog", lambda dialog: (dialogs.append(dialog.type), dialog.accept()))
    for seed, slot in enumerate(["target", "source"][:n_files]):
        values = np.random.default_rng(seed).normal(size=(24_000 // n_files, 20))
        pd.DataFrame(values).add_prefix("x").to_csv(tmp_path / f"{slot}.csv", index=False)
        upload_file(page, slot, tmp_path / f"{slot}.csv")
    open_tab(page, "Samples")  # a browser shows the dialog only after a click
    page.reload()
    expect(page.get_by_text("is gone, because it was too large")).to_contain_text("target.csv")
    assert dialogs == ["beforeunload"]
    wait_for_rerun(page)
    page.reload()
    expect(page.locator(".st-key-data_in_use")).to_contain_text("The opening scene")
    assert dialogs == ["beforeunload"]


def test_widgets_that_load_after_restoration_show_restored_values(open_page, tmp_path):
    page, delayed_routes = open_page("/data?omega=3"), []
    add_upload(page, tmp_path)
    digest = wait_for_digest(page)
    pattern = re.compile("/static/js/(Selectbox|Slider|Checkbox)")
    page.route(pattern, lambda route: delayed_routes.append(route))
    page.reload()
    expect(get_player(page)).to_have_attribute("data-run", digest)
    page.wait_for_timeout(1000)
    wait_for_rerun(page)
    assert delayed_routes
    page.route(pattern, lambda route: route.continue_())
    for route in delayed_routes:
        route.continue_()
    expect(page.locator(".st-key-role_axis_1").get_by_role("combobox")).to_have_value("z")
    expect(page.get_by_label("Standardise", exact=True)).to_be_checked()
    run_in_playground(page)
    expect(page.get_by_text("18 target rows and 42 source rows")).to_be_visible()


def test_stroke_painted_before_restoration_is_kept(open_page, own_server, tmp_path):
    page = open_page("/data", own_server.url)
    add_drawing(page, tmp_path)
    n_points = len(get_drawn_points(page)[0])
    own_server.close()
    wait_for_connection_state(page, is_connected=False)
    own_server.restart_process()
    wait_for_connection_state(page, is_connected=True)
    draw_stroke(page, "[-3, 0]", "[3, 0]")
    assert len(get_drawn_points(page)[0]) > 1.3 * n_points


def test_restart_names_lost_upload_and_drops_its_auto_choice(open_page, own_server, tmp_path):
    values = np.random.default_rng(0).normal(size=(2_400, 200))
    table = pd.DataFrame(values).add_prefix("x").assign(label=np.arange(2_400) % 3)
    table.to_csv(tmp_path / "large.csv", index=False)
    page = open_page("/data", own_server.url)
    upload_file(page, "target", tmp_path / "large.csv")
    run_in_playground(page)
    expect(page.get_by_text("Auto chose")).to_be_visible()
    own_server.restart_process()
    expect(page.get_by_text("is gone, because")).to_contain_text("large.csv")
    expect(page).to_have_url(re.compile("data=opening.*omega=1&gamma1=0.3.*start=random"))
    expect(get_slider(page, "gamma1")).to_have_attribute("aria-valuetext", "0.3")


def test_back_after_running_upload_returns_to_data_page(open_page, tmp_path):
    page = open_page("/data")
    add_upload(page, tmp_path)
    run_in_playground(page)
    expect(page.get_by_text("Auto chose")).to_be_visible()
    page.go_back()
    expect(page.locator(".st-key-data_in_use")).to_contain_text("own.csv")
    navigate_to_page(page, "Playground")
    expect(page.get_by_text("Auto chose")).to_be_visible()


def test_reload_keeps_lesson_answer(open_page):
    page = open_page("/lessons?lesson=2")
    click_button(page, "Just show me")
    expect(page.get_by_text("What to notice.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("What to notice.")).to_be_visible()
