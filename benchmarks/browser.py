"""Latencies and frame rates of the app, in Chromium without a GPU."""

import statistics
import time
from collections.abc import Iterator

from playwright.sync_api import Browser, Page

from benchmarks import app_driver
from benchmarks.measurement import ResultRow
from benchmarks.reading import generate_csv

N_PAGE_LOADS = 5
CHART_SELECTORS = {"Sensitivity": ".ranking .bar", "Compare": "[data-panels='6'][data-run]"}
UPLOAD_GOALS = {5_000: "400 ms", 20_000: "400 ms", 500_000: "none"}  # by row count

# Playwright's locators back off to a polling interval of 500 ms, which is too coarse for timing.
HAS_ELEMENT_JS = """(selector) =>
    [document, ...[...document.querySelectorAll("*")].map((node) => node.shadowRoot)]
        .some((root) => root?.querySelector(selector))"""
# Measures from the next key press until the player has drawn a new run.
OBSERVE_LATENCY_JS = """root => {
    window.latencyMs = new Promise((resolve) => {
        const previousDigest = root.dataset.run;
        addEventListener("keydown", ({timeStamp}) => {
            new MutationObserver(() => {
                if (root.dataset.run !== previousDigest) resolve(performance.now() - timeStamp);
            }).observe(root, {attributeFilter: ["data-run"]});
        }, {once: true, capture: true});
    });
}"""
# Calls `applyInput(i)` on each animation frame for 3 s, and counts the player's redraws.
MEASURE_FRAME_RATE_JS = """async (root) => {
    const player = root.player, applyInput = %s;
    let frameCount = 0;
    new MutationObserver(() => frameCount++).observe(root, {attributeFilter: ["data-run"]});
    const startTime = await new Promise(requestAnimationFrame);
    let now = startTime;
    for (let i = 0; now < startTime + 3000; i++) {
        applyInput(i);
        player.requestRedraw();
        now = await new Promise(requestAnimationFrame);
    }
    return frameCount / ((now - startTime) / 1000);
}"""
SCRUB_JS = "(i) => player.timeline.seekFrame((i / 7) % player.timeline.lastIndex)"
DRAG_JS = """(i) => {
    if (!i) player.tool.activateNextHandle();
    player.tool.updateDrag([300 + 100 * Math.cos(i / 20), 250 + 100 * Math.sin(i / 20)]);
}"""


def open_page(browser: Browser, url: str, **options: str) -> Page:
    page = browser.new_page(viewport=app_driver.LAPTOP_VIEWPORT, **options)
    page.goto(url)
    return page


def wait_for_player(page: Page) -> Page:
    app_driver.wait_for_digest(page)
    app_driver.wait_for_rerun(page)
    return page


def stop_playback(page: Page) -> Page:
    app_driver.click_button(wait_for_player(page), "Last frame")
    return page


def click_navigation_link(page: Page, name: str) -> float:
    """Return the start time of the click, which excludes the hover before it."""
    link = page.get_by_test_id("stTopNavLink").filter(has_text=name)
    link.hover()
    start_time = time.perf_counter()
    link.click()
    return start_time


def measure_first_chart(browser: Browser, url: str, name: str) -> str:
    """Measure from the navigation click to the drawn chart, in new sessions with empty caches."""
    times_s = []
    for _ in range(N_PAGE_LOADS):
        # Reduced motion disables autoplay, which would compete for the CPU.
        page = wait_for_player(open_page(browser, url, reduced_motion="reduce"))
        start_time = click_navigation_link(page, name)
        page.wait_for_function(HAS_ELEMENT_JS, arg=CHART_SELECTORS[name], polling=20)
        times_s.append(time.perf_counter() - start_time)
        page.context.close()
    return f"{statistics.median(times_s):.2f} s (slowest of {N_PAGE_LOADS}: {max(times_s):.2f} s)"


def measure_slider_latency(page: Page) -> str:
    """Each change gives new settings, so none is a cache hit."""
    times_ms = []
    for name in ("alpha", "beta", "omega", "gamma1", "gamma2") * 3:
        app_driver.get_player(page).evaluate(OBSERVE_LATENCY_JS)
        app_driver.get_slider(page, name).press("ArrowRight")
        times_ms.append(page.evaluate("window.latencyMs"))
        app_driver.wait_for_rerun(page)
        page.wait_for_timeout(300)
    median_ms = statistics.median(times_ms)
    return f"median {median_ms:.0f} ms, slowest of {len(times_ms)}: {max(times_ms):.0f} ms"


def measure_frame_rate(page: Page, input_js: str) -> str:
    return f"{app_driver.get_player(page).evaluate(MEASURE_FRAME_RATE_JS % input_js):.0f} fps"


def measure_navigation(page: Page) -> str:
    """Measure until each page's script has finished. Its charts may be drawn later."""
    entries = []
    for name in ("Data", "Compare", "Sensitivity", "Lessons", "Playground"):
        start_time = click_navigation_link(page, name)
        app_driver.wait_for_rerun(page)
        entries.append(f"{name} {time.perf_counter() - start_time:.2f}")
        page.wait_for_timeout(1000)
    return ", ".join(entries) + " s"


def measure_uploads(browser: Browser, url: str) -> Iterator[ResultRow]:
    for n_rows, goal in UPLOAD_GOALS.items():
        page = open_page(browser, f"{url}/data")
        file = {"name": "a.csv", "mimeType": "", "buffer": generate_csv(n_rows)}
        app_driver.upload_file(page, "target", file)
        app_driver.navigate_to_page(page, "Playground")
        stop_playback(page)
        yield f"Slider latency, {n_rows:,} uploaded rows", measure_slider_latency(page), goal
        if n_rows == min(UPLOAD_GOALS):
            yield f"Scrubbing, {n_rows:,} rows", measure_frame_rate(page, SCRUB_JS), "55"
        page.close()


def run_benchmark() -> Iterator[ResultRow]:
    with app_driver.start_server() as server, app_driver.launch_chromium() as browser:
        for name in CHART_SELECTORS:
            measured = measure_first_chart(browser, server.url, name)
            yield f"First chart of the {name} page", measured, "at most 1.5 s"
    # The startup time needs a new server and a browser with an empty cache.
    with app_driver.launch_chromium() as browser:
        start_time = time.perf_counter()
        with app_driver.start_server() as server:
            page = open_page(browser, server.url)
            app_driver.wait_for_digest(page)
            yield "`itss` to the first frame", f"{time.perf_counter() - start_time:.1f} s", "5 s"
            stop_playback(page)
            yield "Slider latency, default data", measure_slider_latency(page), "120 ms"
            app_driver.click_button(page, "Reset")
            stop_playback(page)
            yield "First navigation on a new server", measure_navigation(page), "1.5 s"
            yield "Scrubbing, default data", measure_frame_rate(stop_playback(page), SCRUB_JS), "55"
            yield "Dragging a point, default data", measure_frame_rate(page, DRAG_JS), "55"
            page.goto(f"{server.url}/compare")
            yield "Scrubbing six panels", measure_frame_rate(stop_playback(page), SCRUB_JS), "55"
            page.close()
            yield from measure_uploads(browser, server.url)
