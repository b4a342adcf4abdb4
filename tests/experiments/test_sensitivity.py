import numpy as np
import pytest

from itss.cluster import solver
from itss.experiments.runner import load_builtin_dataset, prepare_inputs
from itss.experiments.sensitivity import compute_curves, compute_scrub, compute_shift_map
from itss.experiments.settings import Settings
from itss.experiments.summaries import summarize_ranking, summarize_shift_map
from itss.model_selection.auto.scoring import compute_held_out_likelihood
from itss.player.payload import build_parameter_payload
from itss.plotting.ranking import build_ranking_html
from itss.progress import observe_progress
from tests.fixtures.datasets import CUSTOM_POINTS, DEFAULT_SETTINGS, compute_setting_map


def test_map_held_out_likelihoods_match_single_fits():
    result = compute_setting_map(DEFAULT_SETTINGS, "omega", "gamma2", "held_out")
    for cell in (0, 31, 62):
        settings = result.cells[cell]
        inputs = prepare_inputs(load_builtin_dataset(settings), settings)
        expected = compute_held_out_likelihood(inputs, [settings.weights])
        assert result.table["held_out"][cell] == pytest.approx(
            expected[0] + np.log(inputs.target.var(axis=0).mean())
        )


def test_compute_curves_reports_progress_and_is_interruptible():
    dataset, fractions = load_builtin_dataset(DEFAULT_SETTINGS), []

    def raise_interrupt(progress):
        raise KeyboardInterrupt

    def record_fraction(progress):
        fractions.append(progress.fraction)

    with pytest.raises(KeyboardInterrupt), observe_progress(raise_interrupt):
        compute_curves(dataset, DEFAULT_SETTINGS, "accuracy")
    with observe_progress(record_fraction):
        compute_curves(dataset, DEFAULT_SETTINGS, "accuracy")
    assert len(fractions) > 10
    assert fractions[0] == 0
    assert 0.9 < fractions[-1] < 1

    fractions.clear()
    with observe_progress(record_fraction):
        compute_curves(dataset, DEFAULT_SETTINGS, "ari")
    assert not fractions  # another metric is a cache hit


def test_ranking_puts_inactive_parameter_last():
    # With no labeled rows, ω has no effect.
    settings = DEFAULT_SETTINGS.replace_values(label_ratio=0, gamma1=0, gamma2=0)
    result = compute_curves(load_builtin_dataset(settings), settings, "centre_error")
    first, *_, last = result.ranked_curves
    assert (last.axis.short_name, last.value_range) == ("ω", pytest.approx(0, abs=1e-9))
    assert first.axis.short_name in summarize_ranking(result)[0]
    assert "ω" not in summarize_ranking(result)[0]
    html = build_ranking_html(result)
    assert html.index(first.axis.title) < html.index(last.axis.title)


def test_shift_map_gain_decreases_with_shift_and_strength():
    settings = DEFAULT_SETTINGS.replace_values(data="shifted")
    result = compute_shift_map(load_builtin_dataset(settings), settings, "gain")
    gain = result.get_grid("gain")
    assert np.abs(gain[0]).max() <= 2  # no transfer
    assert gain[-1, 0] > -5
    assert gain[-1, -1] < -30
    assert summarize_shift_map(result)[0].startswith("Transfer hurts")
    zero_gain = result._replace(table=result.table.assign(gain=0.0))
    assert summarize_shift_map(zero_gain)[0].startswith("No shift")


@pytest.mark.parametrize("name", CUSTOM_POINTS)
def test_shift_map_ignores_points_set_for_one_shift(name):
    dataset = load_builtin_dataset(DEFAULT_SETTINGS)
    expected = compute_shift_map(dataset, DEFAULT_SETTINGS, "gain")
    settings = DEFAULT_SETTINGS.replace_values(**{name: CUSTOM_POINTS[name]})
    result = compute_shift_map(dataset, settings, "gain")
    assert result.cells == expected.cells
    assert result.table.equals(expected.table)
    assert expected.current_cell
    assert result.current_cell is None


@pytest.mark.parametrize("name", ["gamma2", "label_ratio"])
def test_compute_scrub_fits_each_frame_once(monkeypatch, name):
    settings, fit_counts, run_iterations = Settings(), [], solver._run_iterations

    def count_fits(inputs, starts, weights):
        if inputs.representatives is not None:  # excludes the FCM fits for x̂ and the baseline
            fit_counts.append(len(starts))
        return run_iterations(inputs, starts, weights)

    monkeypatch.setattr(solver, "_run_iterations", count_fits)
    dataset = load_builtin_dataset(settings)
    runs, table = compute_scrub(dataset, settings, name, "accuracy")
    build_parameter_payload(settings, name, runs, "Accuracy", table["accuracy"].tolist())
    compute_scrub(dataset, settings, name, "ari")  # another metric is a cache hit
    assert sum(fit_counts) == len(runs) > 20
