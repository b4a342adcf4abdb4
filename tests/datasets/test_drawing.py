import numpy as np
import pytest

from itss.cluster.domains import NO_LABEL
from itss.datasets.dataset import MAX_PLOTTED_POINTS, NOISE
from itss.datasets.drawing import MAX_UNDO_STEPS, Drawing
from itss.datasets.samples import load_sample
from itss.datasets.synthetic import GeneratorConfig, generate_dataset
from itss.exceptions import InvalidInputError

STROKE = np.array([[0.0, 0.0], [1.0, 0.0], [2.0, 0.0]])


def test_paint_stroke_keeps_class_names_and_orders_source_classes_first():
    drawing = (
        Drawing()
        .paint_stroke(STROKE + 5, 2, is_source=True)
        .paint_stroke(STROKE, 0, is_source=False)
    )
    dataset = (
        drawing.paint_stroke(STROKE[:1], NOISE, False)
        .paint_stroke(STROKE[:1], NO_LABEL, True)
        .dataset
    )
    assert dataset.class_names == ("C", "A")
    assert dataset.target_labels.tolist() == [1, 1, 1, NOISE]
    assert dataset.source_labels.tolist() == [0, 0, 0, NO_LABEL]
    np.testing.assert_array_equal(dataset.source[:3], STROKE + 5)
    assert "source lacks: “A”" in dataset.notes[0]


def test_erase_stroke_removes_only_nearby_points_of_one_domain():
    drawing = (
        Drawing().paint_stroke(STROKE, 0, is_source=False).paint_stroke(STROKE, 0, is_source=True)
    )
    dataset = drawing.erase_stroke(
        np.array([[0.0, 0.4], [2.0, -0.4]]), 0.5, is_source=False
    ).dataset
    assert dataset.target.tolist() == [[1, 0]]
    assert len(dataset.source) == 3


def test_undo_edit_reverts_one_edit_and_skips_empty_erasures():
    painted = Drawing().erase_stroke(STROKE, 1, False).paint_stroke(STROKE, 0, False)
    cleared = (
        painted.erase_stroke(STROKE[:1], 0.1, False)
        .erase_stroke(STROKE + 9, 0.1, False)
        .push_edit(Drawing())
    )
    sizes = []
    while cleared.history:
        cleared = cleared.undo_edit()
        sizes.append(len(cleared.points))
    assert sizes == [2, 3, 0]


def test_drawing_history_is_bounded():
    drawing = Drawing()
    for _ in range(MAX_UNDO_STEPS + 5):
        drawing = drawing.paint_stroke(STROKE, 0, False)
    assert len(drawing.history) == MAX_UNDO_STEPS
    assert not any(previous.history for previous in drawing.history)


@pytest.mark.parametrize(
    "make_dataset",
    [
        lambda: generate_dataset(GeneratorConfig(), 0),
        lambda: load_sample("penguins_years"),
        lambda: Drawing().paint_stroke(STROKE, 3, True).paint_stroke(STROKE, 1, False).dataset,
    ],
)
def test_from_dataset_preserves_fingerprint(make_dataset):
    dataset = make_dataset()
    assert Drawing.from_dataset(dataset).dataset.fingerprint == dataset.fingerprint


def test_drawing_rejects_too_many_points():
    with pytest.raises(InvalidInputError, match="Erase some"):
        Drawing().paint_stroke(np.zeros((MAX_PLOTTED_POINTS, 2)), 0, False).paint_stroke(
            STROKE, 0, False
        )
    with pytest.raises(InvalidInputError, match="choose smaller data"):
        Drawing.from_dataset(
            generate_dataset(GeneratorConfig(classes=8, target_rows=2000, source_rows=2000), 0)
        )
