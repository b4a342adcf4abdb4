import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from itss.datasets.dataset import Axis
from itss.experiments import summaries
from itss.experiments.comparison import compare_over_seeds, scale_comparison_metric
from itss.experiments.evaluation import MAX_TIED_ROWS
from itss.experiments.metric_scales import scale_metric
from itss.experiments.metric_specs import METRIC_SPECS, list_available_metrics
from itss.experiments.runner import ITSS_NAME, load_builtin_dataset
from itss.experiments.sensitivity import (
    Curve,
    CurveSet,
    compute_curves,
    compute_map,
    compute_shift_map,
)
from itss.experiments.summaries import summarize_ranking
from itss.experiments.sweep_axes import SweepAxis, build_setting_axis
from itss.experiments.trials import score_trials
from itss.plotting.maps import plot_map
from itss.plotting.ranking import build_ranking_html
from tests.fixtures.datasets import (
    DEFAULT_SETTINGS,
    UPLOAD_SETTINGS,
    compute_setting_map,
    make_unlabeled_target_dataset,
)


def load_dataset(name):
    return load_builtin_dataset(DEFAULT_SETTINGS.replace_values(data=name))


def multiply_dataset(dataset, factor):
    """Return the rows as an upload that is not standardized, multiplied by `factor`."""
    target, source = factor * dataset.target, factor * dataset.source
    return replace(
        dataset, target=target, source=source, true_centers=None, axes=(Axis("x"), Axis("y"))
    )


def collect_sentences(dataset):
    """Return every conclusion of both pages by metric, and the positions of the ranking's bars."""
    settings, sentences = UPLOAD_SETTINGS, {}
    axes = [build_setting_axis(settings, name, (0.1, 3)) for name in ("omega", "gamma2")]
    table = compare_over_seeds(dataset, settings)
    for key in list_available_metrics(dataset):
        result = compute_map(dataset, settings, *axes, key)
        texts = [*summaries.summarize_map(result), summaries.summarize_best_cell(result)]
        if key in table:
            metric = scale_comparison_metric(key, dataset, settings)
            texts += summaries.summarize_comparison(table, metric, ITSS_NAME)
        if key not in ("gain", "held_out"):  # the held-out likelihood of every curve is slow
            curves = compute_curves(dataset, settings, key)
            texts += summarize_ranking(curves)
            texts += re.findall(r'class="bar" style="left: (\d+)', build_ranking_html(curves))
        sentences[key] = " ".join(texts)
    return sentences


@pytest.mark.parametrize(("name", "factor"), [("scarce", 1000), ("penguins_years", 0.001)])
def test_conclusions_do_not_depend_on_units(six_seeds, name, factor):
    expected = collect_sentences(multiply_dataset(load_dataset(name), 1))
    for key, text in collect_sentences(multiply_dataset(load_dataset(name), factor)).items():
        if METRIC_SPECS[key].is_distance:  # the same digits, with the decimal point moved
            assert strip_magnitudes(text) == strip_magnitudes(expected[key])
        else:
            assert text == expected[key]


def strip_magnitudes(text):
    return re.sub(r"\d[\d.,]*", lambda number: re.sub(r"\D", "", number[0]).lstrip("0"), text)


def test_distances_are_in_user_units():
    dataset = load_builtin_dataset(DEFAULT_SETTINGS)
    standardized = replace(dataset, axes=(Axis("a", 5, 1000), Axis("b", -3, 1000)))
    first, second = (score_trials(d, [UPLOAD_SETTINGS], "ari") for d in (dataset, standardized))
    for key in ("centre_move", "centre_error"):
        assert second[key][0] == pytest.approx(1000 * first[key][0])
        thresholds = [scale_metric(key, each).min_difference for each in (dataset, standardized)]
        assert thresholds[1] == pytest.approx(1000 * thresholds[0])
        assert "“a” and “b”" in summaries.summarize_metric(
            standardized, scale_metric(key, standardized)
        )


@pytest.mark.parametrize("key", ["accuracy", "ari", "nmi", "rows_moved"])
def test_ranking_names_no_parameter_on_iris(key):
    settings = DEFAULT_SETTINGS.replace_values(data="iris")
    result = compute_curves(load_builtin_dataset(settings), settings, key)
    assert summarize_ranking(result).headline == "No parameter matters here"


@pytest.mark.parametrize(
    ("first", "second", "headline"),
    [
        ([4, 4, 4, 4, 4], [1, 1, 1, 1, 1], "Here a matters most"),
        ([4, 4, 4, 4, 5], [4, 4, 4, 4, 4], "Here a and b matter most"),
        ([4, 4, 4, 4, 4], [0, 6, 0, 6, 1], "Here a and b matter most"),
        ([1, 1, 1, 1, 0], [0, 0, 0, 0, 0], "No parameter matters here"),
        ([9, -3, 0, 8, -2], [0, 0, 0, 0, 0], "No parameter stands out here"),
        ([1, 1, 1, 1, 1], [1, 1, 1, 0, 0], "No parameter stands out here"),
    ],
    ids=str,
)
def test_ranking_needs_one_row_beyond_seed_noise(first, second, headline):
    """`first` and `second` are the rows that a parameter gains on each seed, out of 15."""
    curves = [
        Curve(SweepAxis(name, name, ["0", "1"], [], 0), (np.outer(rows, [0, 1]) + 5) / 15, {})
        for name, rows in (("a", first), ("b", second), ("c", [0] * 5))
    ]
    metric = scale_metric("accuracy", load_dataset("penguins_years"))
    assert summarize_ranking(CurveSet(metric, curves, pd.DataFrame())).headline == headline


def test_ranking_names_leading_parameters_of_default_scenario():
    result = compute_curves(load_dataset("opening"), DEFAULT_SETTINGS, "accuracy")
    assert summarize_ranking(result).headline == "Here α, ω and γ1 matter most"


@pytest.fixture(scope="module")
def shift_map():
    return compute_shift_map(load_builtin_dataset(DEFAULT_SETTINGS), DEFAULT_SETTINGS, "gain")


def replace_gains(result, gains):
    return result._replace(table=result.table.assign(gain=np.ravel(gains)))


@pytest.mark.parametrize("seed", range(20))
def test_map_sentences_agree_with_displayed_cells(shift_map, seed):
    rng, (n_rows, n_columns) = np.random.RandomState(seed), shift_map.get_grid("gain").shape
    trend = rng.uniform(0, 0.2) * np.outer(range(n_rows), range(n_columns))
    result = replace_gains(shift_map, rng.normal(rng.uniform(-3, 3), 2, trend.shape) - trend)
    texts = plot_map(result, 400).data[0].text
    cells = np.array([[int(text.replace("−", "-")) for text in row] for row in texts])

    headline, details = summaries.summarize_map(result)
    assert headline == f"Better than FCM in {(cells > 2).sum()} of {cells.size} cells"
    assert details.startswith(f"worse in {(cells < -2).sum()},")

    headline, details = summaries.summarize_shift_map(result)
    limits = re.findall(r"([\d.]+) at (\w+) strength", details)
    assert bool(limits) == headline.startswith("Transfer hurts")
    for shift, strength in limits:
        row, column = result.y_axis.ticks.index(strength), result.x_axis.ticks.index(shift)
        assert (cells[row, column:] < -2).all()
        assert (cells[row, column:] < cells[0, column:] - 2).all()


@pytest.mark.parametrize("name", ["shifted", "scarce"])
def test_map_counts_no_cell_that_playground_calls_tie(name):
    settings = DEFAULT_SETTINGS.replace_values(data=name)
    result = compute_setting_map(settings, "omega", "gamma2")
    n_scored = (load_dataset(name).target_labels >= 0).sum()
    rows_gained = (result.get_grid("gain") * n_scored / 100).round()
    headline, details = summaries.summarize_map(result)
    assert headline.startswith(f"Better than FCM in {(rows_gained > MAX_TIED_ROWS).sum()} of")
    assert details.startswith(f"worse in {(rows_gained < -MAX_TIED_ROWS).sum()},")


def test_shift_map_does_not_attribute_loss_without_transfer_to_transfer(shift_map):
    result = replace_gains(shift_map, np.full(len(shift_map.cells), -30))
    headline, details = summaries.summarize_shift_map(result)
    assert headline == "No shift does lasting harm here"
    assert "the row “none”" in details


def test_shift_map_describes_displayed_metric(shift_map):
    result = shift_map._replace(metric=scale_metric("ari", load_dataset("opening")))
    assert summaries.summarize_shift_map(result).headline == "ARI"


def test_best_cell_is_not_named_alone_among_ties(shift_map):
    gains = np.zeros(len(shift_map.cells))
    sentences = []
    for index in (0, 1, 2):
        sentences.append(summaries.summarize_best_cell(replace_gains(shift_map, gains.copy())))
        gains[index] = 10
    assert sentences[0] == "No cell is clearly better than another."
    assert sentences[1].startswith("The best cell is")
    assert "1 other is about as good" in sentences[2]


@pytest.mark.parametrize("omega", [1, 0.5])
def test_cell_caption_mentions_box_only_if_drawn(omega):
    settings = DEFAULT_SETTINGS.replace_values(omega=omega)
    result = compute_shift_map(load_builtin_dataset(settings), settings, "gain")
    has_box = bool(plot_map(result, 400).layout.shapes)
    assert ("A box" in summaries.summarize_cells(result)) == has_box == (omega == 1)


def test_seed_caption_names_only_what_changes():
    dataset = make_unlabeled_target_dataset()
    assert "revealed labels" in summaries.summarize_seeds(dataset, UPLOAD_SETTINGS)
    settings = UPLOAD_SETTINGS.replace_values(label_ratio=1, start="representatives")
    assert "revealed labels" not in summaries.summarize_seeds(dataset, settings)
    assert "start is not random" in summaries.summarize_seeds(dataset, settings)


@pytest.mark.parametrize(("name", "is_below_fcm"), [("opening", False), ("penguins_sexes", True)])
def test_ranking_summary_reports_when_no_parameter_reaches_fcm(name, is_below_fcm):
    settings = DEFAULT_SETTINGS.replace_values(data=name)
    result = compute_curves(load_builtin_dataset(settings), settings, "accuracy")
    assert ("reaches FCM" in summarize_ranking(result)[1]) == is_below_fcm


def test_ranking_summary_names_no_parameter_for_constant_metric():
    settings = DEFAULT_SETTINGS.replace_values(max_iter=1)
    result = compute_curves(load_builtin_dataset(settings), settings, "n_iter")
    assert summarize_ranking(result)[0] == "No parameter matters here"
