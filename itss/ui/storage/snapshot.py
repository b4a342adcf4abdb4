"""A session as JSON that refers to blobs. The current settings are not in it, but in the link.

A drawing or an opened experiment is a blob in the experiment format. An upload is stored as its
files and column roles, because that format holds too little to change the roles afterwards.
"""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from itss.datasets.dataset import Dataset
from itss.datasets.drawing import Drawing
from itss.datasets.tabular.column_roles import ColumnRoles
from itss.datasets.tabular.upload import ParsedFile, Upload
from itss.experiments.settings import Settings
from itss.export.experiment_file import decode_experiment, encode_experiment, estimate_file_size
from itss.export.link_format import decode_query, encode_query
from itss.io import TableFile, read_file
from itss.ui.session import AutoChoice, Brush, Session
from itss.ui.storage.blobs import MAX_CONTENT_BYTES, BlobStore, decode_blob

UPLOAD_FIELDS = ("upload", "pending_upload", "replaced_upload")  # of UserData


class MissingBlobError(Exception):
    """The browser had no room for a blob."""


def encode_session(session: Session) -> dict[str, Any]:
    """Return the snapshot, and add its blobs to `session.blob_store`."""
    user_data, store, auto = session.user_data, session.blob_store, session.auto_choice
    snapshot: dict[str, Any] = {
        **{name: _encode_upload(getattr(user_data, name), store) for name in UPLOAD_FIELDS},
        "drawing": _encode_drawing(user_data.drawing, store),
        "last_settings": _encode_settings(session.last_settings),
        "auto_choice": auto and [auto.fingerprint, *map(encode_query, auto[1:])],
        "is_auto_pending": session.is_auto_pending,
        "view_choices": session.view_choices,
        "brush": session.brush != Brush() and session.brush,
        "lesson_settings": _encode_settings(session.lesson_settings),
        "lesson_answers": session.lesson_answers,
    }
    return {name: value for name, value in snapshot.items() if value}


def restore_session(session: Session, snapshot: Any, blobs: Mapping[str, str]) -> list[str]:
    """Fill a new session from a snapshot, and return a notice for each part that is gone."""
    user_data, notices = session.user_data, list[str]()

    @contextmanager
    def report_loss(name: str) -> Iterator[None]:
        try:
            yield
        except MissingBlobError:
            cause = "it was too large for the browser's storage"
        # Another version of itss may have written the snapshot.
        except (ValueError, LookupError, TypeError, AttributeError, zlib.error):
            cause = "its copy in the browser's storage could not be read"
        else:
            return
        notices.append(f"{name} is gone, because {cause}. You can open it again on the Data page.")

    for name in UPLOAD_FIELDS:
        if stored := snapshot.get(name):
            with report_loss(f"“{stored['name']}”"):
                setattr(user_data, name, _decode_upload(stored, blobs))
    if stored := snapshot.get("drawing"):
        with report_loss("Your drawing"):
            dataset = _decode_dataset(stored["blob"], blobs)
            drawing = Drawing.from_dataset(dataset, tuple(stored["class_names"]))
            user_data.drawing = replace(drawing, bounds=np.array(stored["bounds"], dtype=float))
    session.last_settings |= _decode_settings(snapshot.get("last_settings", {}))
    session.lesson_settings |= _decode_settings(snapshot.get("lesson_settings", {}))
    if stored := snapshot.get("auto_choice"):
        session.auto_choice = AutoChoice(stored[0], *(decode_query(q)[0] for q in stored[1:]))
    session.is_auto_pending = snapshot.get("is_auto_pending", False)
    session.view_choices |= snapshot.get("view_choices", {})
    session.lesson_answers |= snapshot.get("lesson_answers", {})
    session.brush = Brush(*snapshot.get("brush", ()))
    return list(dict.fromkeys(notices))


def _encode_settings(settings_by_key: Mapping[str, Settings]) -> dict[str, dict[str, str]]:
    return {key: encode_query(settings) for key, settings in settings_by_key.items()}


def _decode_settings(queries_by_key: Mapping[str, dict[str, str]]) -> dict[str, Settings]:
    return {key: decode_query(query)[0] for key, query in queries_by_key.items()}


def _add_dataset(dataset: Dataset, choice: str, store: BlobStore) -> str:
    def encode_dataset() -> bytes | None:
        is_small = estimate_file_size(dataset) <= MAX_CONTENT_BYTES
        return encode_experiment(dataset, Settings(data=choice)) if is_small else None

    return store.add_object(dataset, encode_dataset)


def _encode_drawing(drawing: Drawing, store: BlobStore) -> dict[str, Any] | None:
    if not len(drawing.points):
        return None
    blob_id = _add_dataset(drawing.dataset, "drawn", store)
    return {"blob": blob_id, "class_names": drawing.class_names, "bounds": drawing.bounds.tolist()}


def _encode_upload(upload: Upload | None, store: BlobStore) -> dict[str, Any] | None:
    def encode_file(content: bytes, parsed: TableFile) -> dict[str, Any]:
        options = {name: getattr(parsed, name) for name in ("name", "sheet", "encoding")}
        return {"blob": store.add_object(content, lambda: content), "options": options}

    if upload and upload.files:
        return {
            "name": " and ".join(file.parsed.name for file in upload.files.values()),
            "files": {slot: encode_file(*file) for slot, file in upload.files.items()},
            "roles": asdict(upload.roles),
        }
    if upload and upload.dataset:
        return {"name": upload.dataset.name, "blob": _add_dataset(upload.dataset, "upload", store)}
    return None


def _read_blob(blob_id: str, blobs: Mapping[str, str]) -> bytes:
    if blob_id not in blobs:
        raise MissingBlobError(blob_id)
    return decode_blob(blobs[blob_id])


def _decode_dataset(blob_id: str, blobs: Mapping[str, str]) -> Dataset:
    # A drawing may have only source points so far.
    return decode_experiment(_read_blob(blob_id, blobs), min_target_rows=0)[0]


def _decode_upload(stored: dict[str, Any], blobs: Mapping[str, str]) -> Upload:
    if "files" not in stored:
        return Upload(dataset=_decode_dataset(stored["blob"], blobs))
    upload = Upload()
    for slot, file in stored["files"].items():
        content = _read_blob(file["blob"], blobs)
        upload = upload.add_file(slot, ParsedFile(content, read_file(content, **file["options"])))
    return upload.apply_roles(ColumnRoles(**stored["roles"]))
