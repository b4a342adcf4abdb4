"""The player's drawing: rings, tooltips, clearing, and removal from the page."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.app_driver import click_button, get_player, wait_for_digest, wait_for_rerun
from itss.datasets.samples import get_sample_paths
from itss.export.replay_page import build_replay_page
from tests.e2e.helpers import get_screen_position
from tests.fixtures.random_links import open_random_links


@pytest.fixture(scope="module")
def links():
    return open_random_links(220)


def test_ring_count_equals_mistakes_in_verdict(open_page, tmp_path, links):
    (path := tmp_path / "replay.html").write_text(build_replay_page(links[0].payload), "utf-8")
    page = open_page("", url=path.as_uri(), viewport={"width": 800, "height": 500})
    wait_for_digest(page)
    player = get_player(page).element_handle()
    for link in links:
        ring_count = player.evaluate(
            """({player}, json) => {
                player.loadData({payload: JSON.parse(json), reserved_height_rem: 9});
                player.timeline.seekFrame(player.timeline.lastIndex);
                player.drawFrame();
                const rows = [...Array(player.points.targetCount).keys()];
                return rows.filter(player.scenes[0].isMisclassified).length;
            }""",
            json.dumps(link.payload),
        )
        expected = re.search(r"([\d,]+) mistake", link.evaluation.details)[1]
        assert f"{ring_count:,}" == expected, link.query


def test_source_tooltip_gives_own_values_under_offset(open_page):
    page = open_page("/?data=penguins_sexes&source_offset=-3_2")
    wait_for_digest(page)
    expect(get_player(page)).to_contain_text("by −16.38 in bill_length_mm and +27.99 in flipper")
    point = "[player.points.xy.at(-2) - 3, player.points.xy.at(-1) + 2]"
    page.mouse.move(*get_screen_position(page, point))
    tooltip = page.locator("[data-ref=tooltip]")
    expect(tooltip).to_contain_text("It is drawn shifted")
    values = {k: float(v) for k, v in re.findall(r"(\w+) = ([\d.]+)", tooltip.inner_text())}
    source = pd.read_csv(get_sample_paths("penguins_sexes")[1])
    assert len(values) == 2
    assert np.all(source[list(values)] == pd.Series(values), axis=1).any()


def test_redraw_keeps_no_pixels_or_clip_of_previous_frame(open_page):
    page = open_page()
    wait_for_digest(page)
    wait_for_rerun(page)
    assert get_player(page).evaluate(
        """({player}) => {
            const canvas = player.elements.panelGrid.querySelector("canvas");
            const drawImage = (frameIndex, zoomFactor) => {
                player.viewport.setUserView(player.viewport.defaultView);
                player.viewport.zoomView(zoomFactor);
                player.timeline.seekFrame(frameIndex);
                player.drawFrame();
                return canvas.toDataURL();
            };
            const [first, other, last] = [drawImage(0, 1), drawImage(3, 2), drawImage(0, 1)];
            return first !== other && first === last;
        }"""
    )


def test_player_draws_after_receiving_data_while_detached(open_page):
    page = open_page()
    wait_for_digest(page)
    wait_for_rerun(page)
    get_player(page).evaluate(
        """async (root) => {
            const {player, parentNode} = root;
            const waitForFrame = () => new Promise(requestAnimationFrame);
            root.remove();
            player.loadData({payload: {...player.payload, digest: "new"}, reserved_height_rem: 12});
            await waitForFrame();
            await waitForFrame();
            parentNode.append(root);
        }"""
    )
    expect(get_player(page)).to_have_attribute("data-run", "new")


def test_reset_after_invalid_weights_draws_without_error(open_page):
    page = open_page("/?alpha=0&beta=1")
    wait_for_digest(page)
    page.locator(".st-key-beta").get_by_role("slider").press("ArrowLeft")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Increase one of them")
    click_button(page, "Reset")
    wait_for_digest(page)
    expect(page.get_by_label("Legend")).to_contain_text("Membership")
