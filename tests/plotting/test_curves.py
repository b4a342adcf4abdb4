import numpy as np

from itss.experiments.runner import FCM_NAME, SOURCE_ONLY_NAME, load_builtin_dataset, run_itss
from itss.experiments.sensitivity import compute_curves
from itss.experiments.settings import SLIDER_SETTINGS
from itss.plotting.curves import plot_curves
from tests.fixtures.datasets import DEFAULT_SETTINGS


def test_curves_pass_through_current_run():
    settings = DEFAULT_SETTINGS.replace_values(gamma1=0.45, beta=0)
    dataset = load_builtin_dataset(settings)
    result = compute_curves(dataset, settings, "accuracy")
    assert len(result.curves) == len(SLIDER_SETTINGS)
    for curve, figure in zip(result.curves, plot_curves(result), strict=True):
        assert (
            curve.values[0, curve.axis.current_index]
            == run_itss(dataset, settings).scores["accuracy"]
        )
        assert [trace.name for trace in figure.data[1:3]] == [FCM_NAME, SOURCE_ONLY_NAME]
        assert figure.data[-1].x == (curve.axis.current_index,)
        assert np.isfinite(curve.value_range)  # although the value at α = 0 is NaN
