import pytest

from itss.datasets.drawing import Drawing
from itss.datasets.tabular.upload import ParsedFile
from itss.experiments.settings import GENERATOR_SETTINGS, SETTING_SPECS, Settings
from itss.io import read_file
from itss.ui.session import Session
from tests.ui.helpers import get_page_session, open_data_tab

SCENE = {"data": "rotated", "classes": 5, "shift": 2, "seed": 7}


def add_file(session, slot, content):
    file = ParsedFile(content, read_file(content, f"{slot}.csv"))
    session.submit_upload(session.user_data.latest_upload.add_file(slot, file))


@pytest.fixture
def session():
    return Session(Settings().replace_values(**SCENE, omega=3, clusters=6))


def test_reset_keeps_changed_scene(session):
    session.reset_settings()
    assert session.settings == Settings().replace_values(**SCENE)


@pytest.mark.parametrize("other", ["iris", "opening"])
def test_changed_scene_returns_after_other_data(session, other):
    expected = session.settings
    session.select_data(other)
    assert session.settings == Settings().replace_values(data=other, omega=3, seed=7)
    session.select_data("rotated")
    assert session.settings == expected


def test_cleared_drawing_falls_back_to_previous_scene(session):
    expected = session.settings
    session.set_drawing(Drawing.from_dataset(session.dataset))
    assert session.settings.data == "drawn"
    session.set_drawing(Drawing())
    assert session.settings == expected


@pytest.mark.parametrize("name", GENERATOR_SETTINGS)
def test_generator_setting_clears_source_offset(session, name):
    session.update_settings(source_offset=[(1, 2)])
    session.update_settings(**{name: SETTING_SPECS[name].default})
    assert session.settings.source_offset == ()


def test_generate_tab_keeps_scene_and_every_tab_names_data_in_use(open_app, session):
    page = open_data_tab(open_app("data", session), "Samples")
    page.radio("sample").set_value("wine").run()
    for tab in ("Upload", "Draw", "Samples", "Experiment file", "Generate"):
        assert "In use" in open_data_tab(page, tab).markdown[0].value
        assert "Wine" in page.markdown[0].value
    assert page.selectbox("preset").value == "rotated"
    assert page.select_slider("shift").value == 2
    assert get_page_session(page).settings.data == "wine"


@pytest.mark.parametrize("slots", [("target", "source"), ("source", "target")])
def test_removing_both_files_removes_upload(session, slots):
    for slot in ("target", "source"):
        add_file(session, slot, b"x,y\n1,2\n3,5\n8,1\n")
    for slot in slots:
        session.submit_upload(session.user_data.latest_upload.remove_file(slot))
    assert session.settings.data == "rotated"
    assert not session.user_data.latest_upload.files


def test_removing_unusable_file_returns_to_working_upload(session):
    add_file(session, "target", b"x,y\n1,2\n3,5\n8,1\n")
    expected = session.user_data.upload
    add_file(session, "target", b"name\na\nb\n")
    session.submit_upload(session.user_data.latest_upload.remove_file("target"))
    assert session.user_data.latest_upload is expected
