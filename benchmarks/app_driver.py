"""Start the app and Chromium, and operate the page. Shared with the end-to-end tests and docs."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import sync_playwright

CHROMIUM_PATH = shutil.which("chromium") or shutil.which("chromium-browser")
LAPTOP_VIEWPORT = {"width": 1366, "height": 768}


def find_free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def start_server(command=(sys.executable, "-m", "itss"), port=None, cwd=None):
    """Yield the process of a new server, with its address in the attribute `url`."""
    port = port or find_free_port()
    flags = ["--server.port", str(port), "--server.headless", "true"]
    process = subprocess.Popen([*command, *flags], cwd=cwd, stdout=subprocess.DEVNULL)
    process.url = f"http://127.0.0.1:{port}"
    try:
        for _ in range(1200):
            try:
                build_opener(ProxyHandler({})).open(
                    f"{process.url}/_stcore/health", timeout=5
                ).close()
                break
            except OSError:
                assert process.poll() is None, f"the server exited with code {process.returncode}"
                time.sleep(0.05)
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def launch_chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM_PATH, args=["--disable-gpu"])


def get_player(page):
    return page.get_by_test_id("player")


def get_slider(page, key):
    return page.locator(f".st-key-{key}").get_by_role("slider")


def wait_for_digest(page):
    """Wait until the player has drawn a run, and return the run's digest."""
    page.locator("[data-testid=player][data-run]").wait_for()
    return get_player(page).get_attribute("data-run")


def wait_for_rerun(page):
    """Wait until Streamlit has finished the script."""
    page.wait_for_timeout(150)
    page.locator("[data-test-script-state=notRunning]").wait_for(timeout=60_000)


def click_button(page, name):
    page.get_by_role("button", name=name).first.click()


def navigate_to_page(page, name):
    page.get_by_test_id("stTopNavLink").filter(has_text=name).click()
    wait_for_rerun(page)


def upload_file(page, slot, path):
    """`slot` is target, source, target_labels or source_labels."""
    selector = f"[class*=st-key-upload_{slot}_file] input[type=file]"
    file_input = page.locator(selector).element_handle()
    file_input.set_input_files(path)
    # An empty widget replaces the input once the file has been read or rejected.
    page.wait_for_function("input => !input.isConnected", arg=file_input, timeout=60_000)
    wait_for_rerun(page)
