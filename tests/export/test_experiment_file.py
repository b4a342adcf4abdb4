import json
from dataclasses import replace

import pytest
from numpy.testing import assert_array_equal

from itss.exceptions import InvalidInputError
from itss.experiments.runner import load_builtin_dataset, run_itss
from itss.export.experiment_file import decode_experiment, encode_experiment
from itss.export.result_tables import build_row_table, encode_csv
from tests.fixtures.datasets import (
    CUSTOM_GENERATED_SETTINGS,
    CUSTOM_UPLOAD_SETTINGS,
    build_uploaded_dataset,
)


def test_experiment_round_trip_reproduces_run(experiment):
    dataset, settings = decode_experiment(encode_experiment(*experiment))
    assert settings == experiment[1]
    assert_array_equal(
        run_itss(dataset, settings).result.center_history,
        run_itss(*experiment).result.center_history,
    )
    assert encode_csv(build_row_table(run_itss(dataset, settings))) == encode_csv(
        build_row_table(run_itss(*experiment))
    )


def test_decode_experiment_prefers_stored_rows_to_changed_generator():
    stored = load_builtin_dataset(CUSTOM_GENERATED_SETTINGS)
    stored = replace(stored, target=stored.target + 1)
    dataset, settings = decode_experiment(encode_experiment(stored, CUSTOM_GENERATED_SETTINGS))
    assert settings.data == "upload"
    assert_array_equal(
        run_itss(dataset, settings).result.center_history,
        run_itss(stored, CUSTOM_GENERATED_SETTINGS).result.center_history,
    )


@pytest.mark.parametrize(
    ("corrupt_document", "message"),
    [
        (lambda document: document.update(version=2), "newer itss"),
        (lambda document: document.update(format="other"), "not an experiment file"),
        (lambda document: document.pop("data"), "has no 'data'"),
        (lambda document: document.update(settings=[]), "damaged"),
        (lambda document: document["settings"].pop("alpha"), "settings are missing"),
        (lambda document: document["settings"].update(omega=0), "Source weight must be"),
        (lambda document: document["data"]["target"].pop(), "do not match its rows"),
        (lambda document: document["data"]["target"][0].append(1), "two numbers"),
        (
            lambda document: document["data"]["source"].insert(0, [None, 1]),
            "coordinate is null or too large",
        ),
        (lambda document: document["data"]["class_names"].pop(), "do not match its rows"),
        (lambda document: document["data"]["input_rows"]["columns"]["width"].pop(), "damaged"),
    ],
)
def test_decode_experiment_rejects_corrupt_or_newer_file(corrupt_document, message):
    document = json.loads(encode_experiment(build_uploaded_dataset(), CUSTOM_UPLOAD_SETTINGS))
    corrupt_document(document)
    with pytest.raises(InvalidInputError, match=message):
        decode_experiment(json.dumps(document).encode())


@pytest.mark.parametrize("content", [b"", b'{"format": "itss exp', b"\x89PNG\xff", b"[" * 10**5])
def test_decode_experiment_rejects_invalid_json(content):
    with pytest.raises(InvalidInputError, match="truncated, or is not"):
        decode_experiment(content)
