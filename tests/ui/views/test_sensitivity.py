import pytest

from itss.experiments.runner import load_builtin_dataset
from itss.ui.views.sensitivity import VIEWS
from tests.fixtures.datasets import (
    LARGE_SETTINGS,
    make_target_only_dataset,
    make_unlabeled_source_dataset,
    make_unlabeled_target_dataset,
)
from tests.ui.helpers import get_page_session, rerun_page, select_upload


def open_view(page, view, dataset=None, **choices):
    if dataset:
        select_upload(page, dataset)
    get_page_session(page).view_choices = {"view": view, **choices}
    assert not rerun_page(page).error
    return " ".join(element.value for element in [*page.markdown, *page.caption, *page.info])


def count_elements(page, kind):
    return len(page.main.get(kind))


def test_page_renders_only_selected_view_with_download(open_app):
    page = open_app("sensitivity")
    for view, n_charts in zip(VIEWS, (0, 6, 1, 1, 0), strict=True):
        open_view(page, view)
        assert (count_elements(page, "plotly_chart"), count_elements(page, "download_button")) == (
            n_charts,
            1,
        )


@pytest.mark.parametrize(
    ("make_dataset", "expected"),
    [
        (make_unlabeled_target_dataset, "target has no labels"),
        (make_target_only_dataset, "no source"),
        (make_unlabeled_source_dataset, "No source label"),
    ],
)
def test_views_explain_missing_labels_or_source(open_app, make_dataset, expected):
    page, dataset = open_app("sensitivity"), make_dataset()
    for view in VIEWS:
        text = open_view(page, view, dataset)
        assert expected in text
        assert dataset.has_target_labels or "hindsight" not in text
    assert "without the target's labels" in open_view(page, "Map", dataset, map_metric="held_out")


def test_page_reports_subsampling(open_app):
    page = open_app("sensitivity")
    assert "random sample" not in open_view(page, "Map")
    assert "random sample of 5,000 target rows" in open_view(
        page, "Map", load_builtin_dataset(LARGE_SETTINGS)
    )


def test_map_axes_are_distinct(open_app):
    page = open_app("sensitivity")
    open_view(page, "Map", map_y="gamma1")
    page.selectbox(key="map_x").select("gamma1").run()
    assert page.selectbox(key="map_y").value != "gamma1"


def test_presentation_mode_keeps_view_and_hides_controls(open_app):
    page = open_app("sensitivity")
    open_view(page, "Curves")
    page.toggle(key="presenting").set_value(True).run()
    assert count_elements(page, "plotly_chart") == 6
    assert not (
        page.tabs or page.selectbox or page.caption or count_elements(page, "download_button")
    )


def test_page_shows_error_for_degenerate_weights(open_app):
    assert "nothing to minimise" in open_app("sensitivity", alpha="0", beta="0").error[0].value
