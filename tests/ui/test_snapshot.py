import json
from dataclasses import replace

import numpy as np
import pytest

from itss.datasets.drawing import Drawing
from itss.datasets.tabular.upload import ParsedFile, Upload
from itss.experiments.runner import load_builtin_dataset
from itss.experiments.settings import Settings
from itss.io import read_file
from itss.ui.session import Session
from itss.ui.storage.snapshot import encode_session, restore_session
from tests.fixtures.datasets import CUSTOM_UPLOAD_SETTINGS, build_uploaded_dataset

CONTENT = "länge,y,z,kind\n1,2,7,a\n3,5,1,a\n8,1,4,b\n9,9,3,b\n".encode("cp1252")


def make_upload(slot="target"):
    file = ParsedFile(CONTENT, read_file(CONTENT, "own.csv", encoding="cp1252"))
    return Upload().add_file(slot, file)


def copy_session(session, edit_blob=lambda text: text):
    snapshot, restored = json.loads(json.dumps(encode_session(session))), Session()
    blobs = {key: edit_blob(text) for key, text in session.blob_store.flush_blobs().items()}
    return restored, restore_session(restored, snapshot, blobs)


def test_snapshot_of_new_session_is_empty():
    assert encode_session(Session()) == {}


def test_snapshot_restores_files_roles_and_pending_upload():
    session, upload = Session(), make_upload()
    session.submit_upload(upload.apply_roles(replace(upload.roles, axes=("z", "länge"))))
    session.submit_upload(make_upload("source"))
    restored, notices = copy_session(session)
    assert not notices
    assert restored.user_data.upload.roles == session.user_data.upload.roles
    assert restored.user_data.upload.dataset.fingerprint == session.dataset.fingerprint
    assert list(restored.user_data.pending_upload.files) == ["source"]


def test_snapshot_restores_experiment_and_upload_that_it_replaced():
    session = Session()
    session.submit_upload(make_upload())
    session.open_experiment(build_uploaded_dataset(), CUSTOM_UPLOAD_SETTINGS)
    user_data = copy_session(session)[0].user_data
    assert user_data.upload.dataset.fingerprint == session.dataset.fingerprint
    assert user_data.replaced_upload.files["target"].content == CONTENT


@pytest.mark.parametrize(
    "drawing",
    [
        Drawing().paint_stroke(np.array([[0.1, 2.0]]), 3, is_source=True),
        Drawing.from_dataset(load_builtin_dataset(Settings(data="iris"))),
    ],
    ids=["source_only", "from_sample"],
)
def test_snapshot_restores_drawing(drawing):
    session = Session()
    session.set_drawing(drawing)
    restored = copy_session(session)[0].user_data.drawing
    assert restored.dataset.fingerprint == drawing.dataset.fingerprint
    assert restored.class_names == drawing.class_names
    assert restored.extent == drawing.extent


def test_damaged_blob_is_named_in_notice():
    session = Session()
    session.submit_upload(make_upload())
    restored, (notice,) = copy_session(session, lambda text: "AAAA" + text)
    assert "“own.csv” is gone" in notice
    assert restored.user_data.upload.dataset is None


def test_blob_is_sent_once_and_dropped_with_its_upload():
    def flush_blobs():
        encode_session(session)
        return list(session.blob_store.flush_blobs().values())

    session = Session()
    session.submit_upload(make_upload())
    assert isinstance(flush_blobs()[0], str)
    assert flush_blobs() == [None]
    session.submit_upload(Upload())
    assert flush_blobs() == []
    assert not session.blob_store.texts
