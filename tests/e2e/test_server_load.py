"""The page survives quick input, and the server stops work and frees memory that nobody needs."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack

import numpy as np
import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.app_driver import (
    click_button,
    get_slider,
    start_server,
    upload_file,
    wait_for_digest,
    wait_for_rerun,
)
from tests.e2e.test_data_page import run_in_playground
from tests.e2e.test_storage import open_downloads

LONG_FIT = (
    "/?data=rotated&classes=8&target_rows=2000&source_rows=2000&imbalance=20&clusters=50"
    "&max_iter=1000&tol=0&label_ratio=1"
)


def wait_until(condition, timeout_s=60):
    deadline = time.monotonic() + timeout_s
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def get_cpu_time(server):
    return sum(psutil.Process(server.pid).cpu_times()[:2])


def measure_cpu_time_until_idle(server):
    """Return the processor time that the server uses before it is idle for a second."""
    times = [get_cpu_time(server)]
    while len(times) < 2 or times[-1] - times[-2] > 0.03:
        time.sleep(1)
        times.append(get_cpu_time(server))
    return times[-1] - times[0]


def test_rapid_slider_input_under_cpu_load_ends_at_last_value(open_page):
    page = open_page()
    expected_digest, slider = wait_for_digest(page), get_slider(page, "omega")
    with ExitStack() as stack:
        for _ in range(os.cpu_count()):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1: pass"]))
            stack.callback(process.kill)
        slider.focus()
        for key in (["ArrowRight"] * 3 + ["ArrowLeft"] * 6 + ["ArrowRight"] * 3) * 6:
            page.keyboard.press(key)
            page.wait_for_timeout(140)
    page.wait_for_timeout(1000)
    wait_for_rerun(page)
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(slider).to_have_attribute("aria-valuetext", "1")
    expect(page.get_by_test_id("player")).to_have_attribute("data-run", expected_digest)


@pytest.mark.parametrize("action", ["supersede", "stop", "close"])
def test_long_fit_shows_progress_and_is_canceled(open_page, server, action):
    page = open_page().context.new_page()
    page.goto(server.url + LONG_FIT)
    expect(page.get_by_role("progressbar")).to_be_visible()
    if action == "close":
        page.close()
    elif action == "stop":
        click_button(page, "Stop")
        expect(page.get_by_role("progressbar")).to_have_count(0)
    else:
        get_slider(page, "alpha").press("Home")
        get_slider(page, "beta").press("Home")  # α = β = 0 is refused without a fit
        expect(page.get_by_text("Increase one of them")).to_be_visible()
        expect(page.get_by_role("progressbar")).to_have_count(0)
    assert measure_cpu_time_until_idle(server) < 1


def test_closed_tab_releases_upload_without_other_traffic(browser, tmp_path):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(10_000, 200))).add_prefix("x")
    table.to_csv(tmp_path / "large.csv", index=False)
    command = (sys.executable, "-m", "itss", "--server.disconnectedSessionTTL", "1")
    with start_server(command) as server:
        page, process = browser.new_page(), psutil.Process(server.pid)
        page.goto(server.url + "/data")
        page.get_by_text("Cluster your own table").wait_for()
        initial = process.memory_info().rss
        upload_file(page, "target", tmp_path / "large.csv")
        run_in_playground(page)
        open_downloads(page)
        used = process.memory_info().rss
        page.close()
        wait_until(lambda: process.memory_info().rss < (initial + used) / 2)
