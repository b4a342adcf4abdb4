import numpy as np
import pytest

from itss.experiments.runner import load_builtin_dataset, run_itss
from itss.experiments.sensitivity import compute_scrub
from itss.player.payload import build_parameter_payload
from tests.fixtures.datasets import DEFAULT_SETTINGS


@pytest.mark.parametrize("name", ["gamma2", "label_ratio", "alpha"])
def test_parameter_payload_frames_are_final_results(name):
    settings = DEFAULT_SETTINGS.replace_values(beta=0, gamma2=0.77)
    dataset = load_builtin_dataset(settings)
    runs, table = compute_scrub(dataset, settings, name, "accuracy")
    payload = build_parameter_payload(settings, name, runs, "Accuracy", table["accuracy"].tolist())
    frames, timeline = payload["panels"][0]["frames"], payload["timeline"]
    assert len(set(timeline["captions"])) == len(frames) > 20
    assert np.allclose(
        frames[timeline["initial_frame"]]["v"], run_itss(dataset, settings).result.centers
    )
    assert payload["curve"]["values"] == [run.scores["accuracy"] for run in runs.values()]
    assert all(frame["class_indices"] == [0, 1, 2] for frame in frames)


@pytest.mark.parametrize(("turn", "has_note"), [(0, False), (120, True)])
def test_parameter_payload_notes_wrong_names_and_omits_varied_setting(turn, has_note):
    settings = DEFAULT_SETTINGS.replace_values(data="rotated", turn=turn)
    runs, table = compute_scrub(load_builtin_dataset(settings), settings, "omega", "accuracy")
    payload = build_parameter_payload(settings, "omega", runs, "", table["accuracy"].tolist())
    assert ("wrong class names" in payload["note"]) == has_note
    assert "ω" not in payload["export_text"][-1]
