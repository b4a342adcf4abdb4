import gzip
import io

import numpy as np
import pytest
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from itss.datasets.dataset import NOISE
from itss.datasets.samples import get_sample_paths
from itss.experiments.runner import run_itss
from itss.experiments.settings import USER_DATA_CHOICES, Settings
from itss.io.limits import MAX_UNPACKED_MB
from itss.ui.views.data import file_slots
from tests.fixtures.file_formats import make_example_table, save_in_all_formats
from tests.ui.helpers import get_page_session, open_data_tab

TABLE = make_example_table()


def encode_table(table):
    return table.to_csv(index=False).encode()


def make_workbook():
    content = io.BytesIO()
    TABLE.to_excel(content, index=False)
    return content.getvalue()


def upload_file(page, slot, content, name="data.csv"):
    [field] = (f for f in page.file_uploader if f.key.startswith(f"upload_{slot}_file"))
    field.set_value((name, content, "application/octet-stream")).run()
    assert not page.exception


def get_active_dataset(page):
    session = get_page_session(page)
    assert session.settings.data in USER_DATA_CHOICES
    assert session.dataset is session.user_data.get_dataset(session.settings.data)
    return session.dataset


@pytest.fixture
def page(open_app):
    return open_app("data")


def test_source_upload_merges_with_target_and_keeps_axes(page):
    upload_file(page, "target", encode_table(TABLE))
    page.selectbox("role_axis_0").set_value("y").run()
    upload_file(page, "source", encode_table(TABLE.rename(columns=str.upper).iloc[:12, ::-1]))
    dataset = get_active_dataset(page)
    assert (len(dataset.target), len(dataset.source)) == (30, 12)
    np.testing.assert_allclose(
        dataset.convert_to_user_units(dataset.source), TABLE[["y", "x"]][:12]
    )


def test_unlabeled_upload_runs_fpcm_until_labels_are_added(page):
    upload_file(page, "target", encode_table(TABLE[["x", "y"]]))
    assert "FPCM" in page.info[0].value
    upload_file(page, "target_labels", encode_table(TABLE[["label"]] - 1))
    page.multiselect("role_noise_values").set_value(["0"]).run()
    assert get_active_dataset(page).class_names == ("1", "2")
    assert (get_active_dataset(page).labels == NOISE).sum() == 10


def test_role_change_updates_dependent_roles(page):
    upload_file(
        page,
        "target",
        encode_table(TABLE.assign(z=TABLE.x * TABLE.y, year=[2007] * 18 + [2009] * 12)),
    )
    page.selectbox("role_domain").set_value("year").run()
    page.toggle("role_pca").set_value(True).run()
    assert page.multiselect("role_axes").value == ["x", "y", "z"]
    assert (len(get_active_dataset(page).source), get_active_dataset(page).axes[0].name) == (
        18,
        "PC 1",
    )
    page.selectbox("role_label").set_value("").run()
    assert get_active_dataset(page).class_names == ()


def test_label_and_axes_survive_source_upload_and_pca(page):
    table = TABLE.assign(z=TABLE.x * TABLE.y, tree=["Oak", "Elm"] * 15)
    upload_file(page, "target", encode_table(table))
    page.selectbox("role_label").set_value("tree").run()
    page.selectbox("role_axis_1").set_value("z").run()
    upload_file(page, "source", encode_table(table))
    page.toggle("role_pca").set_value(True).run()
    page.toggle("role_pca").set_value(False).run()
    keys = ("role_label", "role_axis_0", "role_axis_1")
    assert [page.selectbox(key).value for key in keys] == ["tree", "x", "z"]
    assert get_active_dataset(page).class_names == ("Elm", "Oak")


def test_choice_survives_invalid_source_and_removed_target(page):
    table = encode_table(TABLE.assign(tree=["Oak", "Elm"] * 15))
    upload_file(page, "target", table)
    page.selectbox("role_label").set_value("tree").run()
    upload_file(page, "source", b"a,b\n1.5,2\n")
    assert "share no columns" in page.error[0].value
    page.button("upload_source_remove").click().run()
    page.button("upload_target_remove").click().run()
    upload_file(page, "target", table)
    assert get_active_dataset(page).class_names == ("Elm", "Oak")


def test_paired_label_picker_names_file_without_label_column(page):
    upload_file(page, "target", encode_table(TABLE.rename(columns={"label": "kind"})))
    upload_file(page, "source", encode_table(TABLE))
    picker = page.selectbox("role_paired_label")
    assert (picker.label, picker.value) == ("Labels in the target", "kind")
    picker.set_value("").run()
    assert not get_active_dataset(page).has_target_labels


def test_spelling_picker_separates_classes(page):
    upload_file(page, "target", encode_table(TABLE.assign(label=["Oak", "oak", "Elm"] * 10)))
    assert page.multiselect("role_distinct_keys").options == ["Oak ≠ oak"]
    page.multiselect("role_distinct_keys").set_value(["oak"]).run()
    assert get_active_dataset(page).class_names == ("Elm", "Oak", "oak")


def test_upload_tab_lists_excluded_rows_with_reason(page):
    upload_file(page, "target", encode_table(TABLE) + b"oops,1.5,1\n")
    [unused] = (frame.value for frame in page.dataframe if frame.value.shape[0] == 1)
    assert unused.loc[31].iloc[0] == "x is “oops”, not a usable number"


INVALID_FILE_BUILDERS = {
    "is empty": lambda: b"",
    "is an image": lambda: b"\x89PNG\r\n\x1a\n" + bytes(100),
    "truncated": lambda: make_workbook()[:2000],
    "only one column": lambda: encode_table(TABLE[["x"]]),
    "is different": lambda: encode_table(TABLE.assign(label=[f"bird {i}" for i in range(30)])),
    "unpacks to more": lambda: gzip.compress(bytes(2**20)) * (MAX_UNPACKED_MB + 1),
}


@pytest.mark.parametrize("message", INVALID_FILE_BUILDERS)
def test_invalid_upload_shows_error_and_keeps_previous_dataset(page, message):
    upload_file(page, "target", encode_table(TABLE))
    previous = get_active_dataset(page)
    upload_file(page, "target", INVALID_FILE_BUILDERS[message]())
    assert message in page.error[0].value
    assert get_active_dataset(page) is previous


def test_back_button_restores_last_valid_upload(page):
    upload_file(page, "target", encode_table(TABLE), "good.csv")
    upload_file(page, "target", encode_table(TABLE[["x"]]))
    page.button("upload_back").click().run()
    assert page.text[0].value == "good.csv: 30 × 3"
    page.button("upload_target_remove").click().run()
    session = get_page_session(page)
    assert not any(map(session.user_data.get_dataset, USER_DATA_CHOICES))
    assert session.settings.data == "opening"


def test_undecodable_upload_is_read_with_selected_encoding(page):
    upload_file(
        page, "target", encode_table(TABLE).decode().replace("x,y", "長さ,幅 ｱ ").encode("cp932")
    )
    page.selectbox("upload_target_retry").set_value("cp932").run()
    assert get_active_dataset(page).axes[0].name == "長さ"
    assert not page.error


def test_sheet_picker_reloads_file(page, tmp_path):
    upload_file(page, "target", save_in_all_formats(TABLE, tmp_path)["matlab.mat"].read_bytes())
    assert page.selectbox("upload_target_sheet").value == "X"
    page.selectbox("upload_target_sheet").set_value("k").run()
    assert page.text[0].value == "data.csv: 1 × 1"


def test_upload_is_parsed_once_and_persists_across_tabs(page, monkeypatch):
    upload_file(page, "target", encode_table(TABLE))
    monkeypatch.delattr(file_slots, "read_file")
    page.toggle("role_standardize").set_value(False).run()
    open_data_tab(open_data_tab(page, "Generate"), "Upload")
    assert not page.toggle("role_standardize").value
    assert get_active_dataset(page).axes[0].unit == 1


def test_upload_is_isolated_between_sessions(open_app, page):
    upload_file(page, "target", encode_table(TABLE))
    other = open_app("data", data="upload")
    assert get_page_session(other).settings.data == "opening"
    assert not other.dataframe


def test_generate_tab_replaces_data_only_on_change(open_app):
    page = open_data_tab(open_app("data", data="iris"), "Generate")
    assert get_page_session(page).settings.data == "iris"
    page.selectbox("preset").set_value("rotated").run()
    page.select_slider("classes").set_value(5).run()
    assert get_page_session(page).settings == Settings().replace_values(data="rotated", classes=5)
    assert "100 target rows, 500 source rows, 5 classes" in page.markdown[-1].value
    page.button("restore_preset").click().run()
    assert get_page_session(page).settings == Settings().replace_values(data="rotated")


def test_samples_tab_selects_sample_and_offers_downloads(page):
    open_data_tab(page, "Samples").radio("sample").set_value("wine").run()
    assert get_page_session(page).settings.data == "wine"
    files = get_sample_paths("wine")
    assert [button.label for button in page.download_button] == [file.name for file in files]


def test_draw_tab_copies_active_dataset(open_app):
    page = open_data_tab(open_app("data", data="iris"), "Draw")
    page.pills("brush_label").set_value(7).run()
    page.button("drawing_copy").click().run()
    assert page.pills("brush_label").options[0] == "setosa"
    assert page.pills("brush_label").value == 0
    page.button("drawing_clear").click().run()
    assert page.button("to_playground").disabled
    page.button("drawing_undo").click().run()
    assert len(get_active_dataset(page).points) == 150


def test_replaced_upload_releases_file_and_cache(page, monkeypatch):
    released = []
    monkeypatch.setattr(MemoryUploadedFileManager, "remove_file", lambda *a: released.append(a[2]))
    upload_file(page, "target", encode_table(TABLE))
    first = get_active_dataset(page)
    run_itss(first, Settings(data="upload"))
    upload_file(page, "target", encode_table(TABLE[:-1]))
    assert len(set(released)) == 2
    assert not first.cache
