"""The Data page's tabs and the Playground all read an opened experiment from UserData."""

from dataclasses import replace
from unittest.mock import Mock

import pytest
import streamlit as st
from numpy.testing import assert_array_equal

from itss.datasets.drawing import Drawing
from itss.datasets.tabular.upload import Upload
from itss.experiments.runner import load_builtin_dataset, run_itss
from itss.experiments.settings import Settings
from itss.export.experiment_file import encode_experiment
from itss.player.frames import select_plotted_rows
from tests.fixtures.datasets import CUSTOM_PARAMS, CUSTOM_UPLOAD_SETTINGS, build_uploaded_dataset
from tests.ui.helpers import get_page_session, open_data_tab, rerun_page, select_upload

DRAWN_SETTINGS = Settings().replace_values(data="drawn", **CUSTOM_PARAMS)


def make_drawn_dataset():
    return Drawing.from_dataset(load_builtin_dataset(Settings())).dataset


def open_experiment(page, dataset, settings):
    uploader = open_data_tab(page, "Experiment file").file_uploader("experiment_file")
    uploader.set_value(("itss.json", encode_experiment(dataset, settings), "application/json"))
    assert not rerun_page(page).error


@pytest.fixture
def page(open_app, monkeypatch):
    monkeypatch.setattr(st, "switch_page", Mock())  # AppTest does not support st.navigation
    return open_app("data")


@pytest.fixture
def get_payload(open_app, monkeypatch):
    """Return the player's payload on a tab of the Data page, or by default in the Playground."""
    render_player = Mock()
    for module in ("data.preview", "data.draw", "playground.page"):
        monkeypatch.setattr(f"itss.ui.views.{module}.render_player", render_player)

    def render_payload(page, tab=None):
        session = get_page_session(page)
        if tab:
            session.view_choices["data_tab"] = tab
        render_player.reset_mock()
        assert not open_app("data" if tab else "playground", session).exception
        render_player.assert_called_once()
        return render_player.call_args.args[0]

    return render_payload


def assert_shows_dataset(payload, dataset, settings):
    assert payload["points"] == select_plotted_rows(dataset, settings.seed).packed


def assert_shows_run(payload, dataset, settings):
    assert_shows_dataset(payload, dataset, settings)
    centers = [frame["v"] for frame in payload["panels"][0]["frames"]]
    assert_array_equal(centers, run_itss(dataset, settings).result.center_history)


@pytest.mark.parametrize(
    ("make_dataset", "settings", "tab"),
    [
        (build_uploaded_dataset, CUSTOM_UPLOAD_SETTINGS, "Upload"),
        (make_drawn_dataset, DRAWN_SETTINGS, "Draw"),
    ],
    ids=["upload", "drawn"],
)
def test_opened_experiment_replaces_data_in_tab_and_playground(
    page, get_payload, make_dataset, settings, tab
):
    previous, dataset = load_builtin_dataset(Settings(data="iris")), make_dataset()
    select_upload(page, previous)
    get_page_session(page).user_data.set_drawing(Drawing.from_dataset(previous))
    open_experiment(page, dataset, settings)
    assert get_page_session(page).settings == settings
    assert_shows_dataset(get_payload(page, tab), dataset, settings)
    assert_shows_run(get_payload(page), dataset, settings)


def test_opened_experiment_replaces_pending_upload(page, get_payload):
    get_page_session(page).user_data.pending_upload = Upload(error_message="Add a target.")
    dataset = build_uploaded_dataset()
    open_experiment(page, dataset, CUSTOM_UPLOAD_SETTINGS)
    assert_shows_dataset(get_payload(page, "Upload"), dataset, CUSTOM_UPLOAD_SETTINGS)


def test_drawn_experiment_with_unreproducible_class_order_opens_as_upload(page, get_payload):
    dataset = replace(make_drawn_dataset(), class_names=("C", "A", "B"))  # a Drawing sorts letters
    open_experiment(page, dataset, DRAWN_SETTINGS)
    session = get_page_session(page)
    assert session.settings == replace(DRAWN_SETTINGS, data="upload")
    assert session.user_data.get_dataset("drawn") is None
    assert_shows_dataset(get_payload(page, "Upload"), dataset, DRAWN_SETTINGS)
    assert_shows_run(get_payload(page), dataset, DRAWN_SETTINGS)


def test_undo_restores_drawing_from_before_opened_experiment(page, get_payload):
    previous = Drawing.from_dataset(load_builtin_dataset(Settings(data="iris")))
    get_page_session(page).user_data.set_drawing(previous)
    open_experiment(page, make_drawn_dataset(), DRAWN_SETTINGS)
    open_data_tab(page, "Draw").button("drawing_undo").click().run()
    assert_shows_dataset(get_payload(page, "Draw"), previous.dataset, DRAWN_SETTINGS)
    assert_shows_run(get_payload(page), previous.dataset, DRAWN_SETTINGS)


def test_opened_experiment_clears_upload_errors(page):
    uploader = page.file_uploader("upload_target_file_0")
    assert uploader.set_value(("empty.csv", b"", "text/csv")).run().error
    open_experiment(page, build_uploaded_dataset(), CUSTOM_UPLOAD_SETTINGS)
    assert not open_data_tab(page, "Upload").error


def test_upload_tab_restores_upload_replaced_by_experiment(page):
    content = b"x,y\n1,2\n3,5\n8,1\n9,9\n"
    page.file_uploader("upload_target_file_0").set_value(("own.csv", content, "text/csv")).run()
    session = get_page_session(page)
    original = session.dataset
    for _ in range(2):
        open_experiment(page, build_uploaded_dataset(), CUSTOM_UPLOAD_SETTINGS)
    assert session.dataset is not original
    open_data_tab(page, "Upload").button("upload_restore").click().run()
    assert session.dataset is original
    assert page.text[0].value == "own.csv: 4 × 2"
    assert session.user_data.replaced_upload is None
