from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from itss.datasets.tabular.upload import ParsedFile, Upload
from itss.experiments.runner import FCM_NAME, load_builtin_dataset, run_baselines, run_itss
from itss.experiments.settings import Settings
from itss.io import read_file
from itss.ui.session import Session
from tests.ui.helpers import get_page_session


def make_shifted_upload():
    dataset = load_builtin_dataset(Settings().replace_values(data="shifted"))
    domain = np.repeat(["target", "source"], [len(dataset.target), len(dataset.source)])
    table = pd.DataFrame(dataset.points, columns=["x", "y"]).assign(z=lambda t: t.x + t.y)
    content = table.assign(label=dataset.labels, domain=domain).to_csv(index=False).encode()
    return Upload().add_file("target", ParsedFile(content, read_file(content, "shifted.csv")))


def get_auto_sentences(page):
    return [markdown.value for markdown in page.markdown if "Auto chose" in markdown.value]


def click_button(page, label):
    next(button for button in page.button if label in button.label).click().run()
    assert not page.exception


def compute_gain(session):
    fcm = run_baselines(session.dataset, session.settings)[FCM_NAME]
    return run_itss(session.dataset, session.settings).scores["accuracy"] - fcm.scores["accuracy"]


@pytest.fixture
def session():
    session = Session()
    session.submit_upload(make_shifted_upload())
    return session


@pytest.mark.parametrize("name", ["playground", "compare", "sensitivity"])
def test_upload_opens_with_auto_choice_and_one_click_restores_defaults(open_app, session, name):
    page = open_app(name, session)
    assert len(get_auto_sentences(page)) == 1
    assert page.select_slider("gamma2").value == session.settings.gamma2
    assert compute_gain(session) > -0.02
    click_button(page, "Use the plain weights")
    assert session.settings == Settings().replace_values(data="upload")
    assert compute_gain(session) < -0.1
    assert not get_auto_sentences(page.run())


def test_auto_choice_is_removed_for_other_data_and_returns_with_upload(open_app, session):
    page = open_app("playground", session)
    chosen = session.settings
    page.selectbox("data").set_value("iris").run()
    assert session.settings == Settings().replace_values(data="iris")
    assert not get_auto_sentences(page)
    page.selectbox("data").set_value("upload").run()
    assert session.settings == chosen


def test_new_axes_repeat_auto_only_while_its_choice_is_unchanged(open_app, session):
    def set_axes(*axes):
        upload = session.user_data.upload
        roles = replace(upload.roles, axes=axes)
        session.submit_upload(upload.apply_roles(roles))

    page = open_app("playground", session)
    set_axes("x", "z")
    assert get_auto_sentences(page.run())
    page.select_slider("omega").set_value(30.0).run()
    set_axes("x", "y")
    assert not get_auto_sentences(page.run())
    assert session.settings.omega == 30


def test_auto_button_names_offset_and_start_and_shows_rank_instead_of_score(open_app):
    page = open_app(data="shifted")
    click_button(page, "Choose for me")
    session, (sentence,) = get_page_session(page), get_auto_sentences(page)
    assert ("shift of the source" in sentence) == bool(session.settings.source_offset)
    assert ("start at x̂" in sentence) == (not session.settings.start_points)
    page.session_state["candidates"] = True
    table = page.run().dataframe[0].value
    assert table[table["chosen"]][["omega", "score"]].values.tolist() == [
        [session.settings.omega, 1]
    ]
