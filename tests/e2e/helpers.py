"""Page operations that only the tests use. The others are in `benchmarks.app_driver`."""

from contextlib import contextmanager

from benchmarks.app_driver import click_button, get_player, wait_for_digest, wait_for_rerun

PHONE_VIEWPORT = {"width": 390, "height": 844}


@contextmanager
def expect_new_digest(page):
    """On exit, wait until the player has drawn a different run and the script has finished."""
    previous_digest = wait_for_digest(page)
    yield
    page.locator(f"[data-testid=player][data-run]:not([data-run='{previous_digest}'])").wait_for()
    wait_for_rerun(page)


def select_option(page, key, option):
    page.locator(f".st-key-{key}").get_by_role("combobox").click()
    page.get_by_role("option", name=option, exact=True).click()
    wait_for_rerun(page)


def get_screen_position(page, point):
    """Convert data to window coordinates. `point` is a JS expression that can use `player`."""
    return get_player(page).evaluate(
        f"""({{player}}) => {{
            const rect = player.elements.panelGrid.querySelector("canvas").getBoundingClientRect();
            const [x, y] = player.viewport.toScreen({point});
            return [rect.left + x, rect.top + y];
        }}"""
    )


def download_file(page, button_name, output_directory):
    with page.expect_download() as download:
        click_button(page, button_name)
    path = output_directory / download.value.suggested_filename
    download.value.save_as(path)
    return path


def play_to_end(page):
    """Click Play, wait until playback stops, and return the iterations that were drawn."""
    iterations = get_player(page).evaluate(
        """root => new Promise((resolve) => {
            const [iterations, playButton] = [[], root.player.elements.playButton];
            new MutationObserver(() => {
                iterations.push(Number(root.dataset.iteration));
                if (playButton.ariaLabel === "Play") resolve(iterations);
            }).observe(root, {attributeFilter: ["data-iteration"]});
            playButton.click();
        })"""
    )
    return set(iterations)
