from itss.experiments.metric_specs import list_available_metrics
from itss.experiments.runner import load_builtin_dataset
from itss.experiments.sweep_axes import list_active_parameters
from tests.fixtures.datasets import (
    DEFAULT_SETTINGS,
    UPLOAD_SETTINGS,
    make_target_only_dataset,
    make_unlabeled_source_dataset,
    make_unlabeled_target_dataset,
)


def test_active_parameters_and_metrics_depend_on_dataset():
    assert list_active_parameters(make_target_only_dataset(), UPLOAD_SETTINGS) == ("alpha", "beta")
    assert "omega" not in list_active_parameters(make_unlabeled_source_dataset(), UPLOAD_SETTINGS)
    two_clusters = DEFAULT_SETTINGS.replace_values(label_ratio=0, clusters=2)
    assert "label_ratio" not in list_active_parameters(
        load_builtin_dataset(two_clusters), two_clusters
    )
    metrics = list_available_metrics(make_unlabeled_target_dataset())
    assert {"rows_moved", "centre_move", "held_out"} < {*metrics}
    assert "accuracy" not in metrics
