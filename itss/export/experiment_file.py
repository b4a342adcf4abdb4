"""The experiment file format: a run's settings and dataset as JSON. docs/data.md describes it."""

import json
from dataclasses import asdict, replace
from typing import Any

import numpy as np
import pandas as pd

from itss.cluster.arrays import FloatArray, IntArray
from itss.datasets.dataset import MAX_COORDINATE, NOISE, UNUSED, Axis, Dataset, InputRows
from itss.exceptions import InvalidInputError
from itss.experiments.runner import load_builtin_dataset
from itss.experiments.settings import SETTING_SPECS, USER_DATA_CHOICES, Settings, parse_settings
from itss.export.migrations import FORMAT_VERSION, VERSION_1_SETTINGS, migrate_settings
from itss.io.limits import MAX_ROWS, MAX_UNPACKED_MB

FORMAT_NAME = "itss experiment"


def estimate_file_size(dataset: Dataset) -> int:
    """Return an upper bound on the size of the dataset's experiment file, in bytes."""
    n_bytes = dataset.input_rows.table.memory_usage(deep=True).sum() if dataset.input_rows else 0
    return int(3 * n_bytes + 70 * len(dataset.points))


def is_within_size_limit(dataset: Dataset) -> bool:
    """Whether the file is certain to be small enough to open again."""
    return estimate_file_size(dataset) < MAX_UNPACKED_MB * 2**20


def encode_experiment(dataset: Dataset, settings: Settings) -> bytes:
    # A built-in dataset is stored too, so that a change to the generator cannot alter the file.
    data: dict[str, Any] = {
        "name": dataset.name,
        "notes": dataset.notes,
        "class_names": dataset.class_names,
        "axes": [asdict(axis) for axis in dataset.axes],
        "target": dataset.target.tolist(),
        "target_labels": dataset.target_labels.tolist(),
        "source": dataset.source.tolist(),
        "source_labels": dataset.source_labels.tolist(),
        "true_centres": None if dataset.true_centers is None else dataset.true_centers.tolist(),
        "input_rows": dataset.input_rows and _encode_input_rows(dataset.input_rows),
    }
    header = {"format": FORMAT_NAME, "version": FORMAT_VERSION}
    document = header | {"settings": asdict(settings), "data": data}
    return json.dumps(document, separators=(",", ":"), allow_nan=False, ensure_ascii=False).encode()


def decode_experiment(content: bytes, min_target_rows: int = 1) -> tuple[Dataset, Settings]:
    """Raise InvalidInputError if `content` is not a complete experiment file."""
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        raise InvalidInputError(
            "This file is truncated, or is not an experiment file. Save it again from Downloads in "
            "the Playground."
        ) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT_NAME:
        raise InvalidInputError("This JSON file is not an experiment file of itss.")
    if isinstance(version := document.get("version"), int) and version > FORMAT_VERSION:
        raise InvalidInputError("This experiment file is from a newer itss. Upgrade to open it.")
    _check_condition(version in range(1, FORMAT_VERSION + 1), f"version is {version!r:.20}.")
    settings = _decode_settings(document.get("settings"), int(document["version"]))
    try:
        dataset = _decode_dataset(document["data"], min_target_rows)
    except InvalidInputError:
        raise
    # Arbitrary JSON in place of a table or an array raises any of these.
    except (KeyError, ValueError, TypeError, AttributeError, OverflowError) as error:
        cause = f"It has no {error}." if isinstance(error, KeyError) else f"Invalid data: {error}"
        raise InvalidInputError(f"This experiment file is damaged. {cause}") from error
    is_builtin = settings.data not in USER_DATA_CHOICES
    if is_builtin and load_builtin_dataset(settings).fingerprint != dataset.fingerprint:
        settings = replace(settings, data="upload")
    return dataset, settings


def _encode_input_rows(rows: InputRows) -> dict[str, Any]:
    columns = {}
    for name, column in rows.table.items():
        is_json_number = pd.api.types.is_numeric_dtype(column) and not np.isinf(column).any()
        cells = column if is_json_number else column.astype("str")
        columns[name] = cells.astype(object).where(cells.notna(), None).tolist()
    position, reasons = rows.point_indices.tolist(), rows.exclusion_reasons
    return {"columns": columns, "position": position, "reasons": reasons}


def _check_condition(condition: Any, message: str) -> None:
    if not condition:
        raise InvalidInputError(f"This experiment file is damaged. {message}")


def _decode_settings(stored: Any, version: int) -> Settings:
    _check_condition(isinstance(stored, dict), f"settings is {stored!r:.20}; expected an object.")
    missing = (VERSION_1_SETTINGS & SETTING_SPECS.keys()) - stored.keys()
    stored = stored if missing else migrate_settings(stored, version)
    names = sorted(missing | (stored.keys() - SETTING_SPECS.keys()))
    _check_condition(not names, f"These settings are missing or unknown: {', '.join(names):.200}.")
    settings, errors = parse_settings(stored)
    _check_condition(not errors, " ".join(errors))
    return settings


def _decode_dataset(stored: dict[str, Any], min_target_rows: int) -> Dataset:
    names = tuple(map(str, stored["class_names"]))
    x, y = (Axis(str(a["name"]), float(a["origin"]), float(a["unit"])) for a in stored["axes"])
    _, units = _decode_points([[x.origin, y.origin], [x.unit, y.unit]])
    _check_condition(units.all(), "data.axes has a unit of 0.")
    target, source = _decode_points(stored["target"]), _decode_points(stored["source"])
    for key, points, minimum in (("target", target, min_target_rows), ("source", source, 0)):
        message = f"data.{key} has {len(points)} rows; expected {minimum} to {MAX_ROWS}."
        _check_condition(minimum <= len(points) <= MAX_ROWS, message)
    centers, rows = stored["true_centres"], stored["input_rows"]
    return Dataset(
        name=str(stored["name"]),
        target=target,
        target_labels=_decode_indices(stored, "target_labels", len(target), NOISE, len(names)),
        source=source,
        source_labels=_decode_indices(stored, "source_labels", len(source), NOISE, len(names)),
        class_names=names,
        axes=(x, y),
        true_centers=_decode_points(centers) if centers else None,
        input_rows=_decode_input_rows(rows, len(target) + len(source)) if rows else None,
        notes=tuple(map(str, stored["notes"])),
    )


def _decode_points(stored: list[Any]) -> FloatArray:
    _check_condition(all(len(point) == 2 for point in stored), "A point does not have two numbers.")
    points = np.array(stored, dtype=float).reshape(len(stored), 2)
    _check_condition((np.abs(points) < MAX_COORDINATE).all(), "A coordinate is null or too large.")
    return points


def _decode_indices(stored: Any, key: str, count: int, start: int, stop: int) -> IntArray:
    indices = np.array(stored[key], dtype=float)
    is_valid = indices.shape == (count,) and np.isin(indices, np.arange(start, stop)).all()
    expected = f"{key} must be {count} integers from {start} to {stop - 1}"
    _check_condition(is_valid, f"Its indices do not match its rows: {expected}.")
    return indices.astype(np.intp)


def _decode_input_rows(stored: dict[str, Any], n_points: int) -> InputRows:
    table = pd.DataFrame({name: pd.array(cells) for name, cells in stored["columns"].items()})
    indices = _decode_indices(stored, "position", len(table), UNUSED, n_points)
    is_complete = np.array_equal(np.sort(indices[indices != UNUSED]), np.arange(n_points))
    _check_condition(is_complete, "data.input_rows.position does not match the points.")
    reasons = {int(row): str(reason) for row, reason in stored["reasons"].items()}
    return InputRows(table, indices, reasons)
