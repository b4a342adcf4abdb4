"""The sentences that describe a comparison or a sweep."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from itss.cluster.arrays import FloatArray
from itss.datasets.dataset import Dataset
from itss.experiments.comparison import BETTER, N_INIT, TIE, WORSE, compute_differences
from itss.experiments.metric_scales import CONFIDENCE_LEVEL, ScaledMetric
from itss.experiments.metric_specs import MetricSpec
from itss.experiments.runner import FCM_NAME, SOURCE_ONLY_NAME
from itss.experiments.sensitivity import CurveSet, ParameterMap
from itss.experiments.settings import POINT_SETTINGS, SETTING_SPECS, SLIDER_SETTINGS, Settings
from itss.experiments.sweep_axes import list_active_parameters
from itss.formatting import join_names, quote_names


class Summary(NamedTuple):
    headline: str
    details: str


def summarize_subsample(dataset: Dataset) -> str:
    if not dataset.sample_fractions:
        return ""
    return (
        f"To stay quick, this page fits a random sample of {len(dataset.target):,} target rows and "
        f"{len(dataset.source):,} source rows, with β and ω rescaled to act as they would on all "
        "rows. The Playground fits all rows, so its scores may differ."
    )


def summarize_seeds(dataset: Dataset, settings: Settings) -> str:
    changes = ["the random starts"]
    if dataset.n_source_classes and 0 < settings.label_ratio < 1:
        changes.insert(0, "the revealed labels")
    if settings.is_generated:
        sentence = f"A seed changes {join_names(['the rows', *changes])}."
    else:
        sentence = (
            f"The rows are fixed, and a seed changes only {join_names(changes)}, so this says "
            "nothing about other rows."
        )
    if settings.start_points or (settings.start == "representatives" and len(dataset.source)):
        return f"{sentence} Your own start is not random."
    return sentence


def summarize_metric(dataset: Dataset, metric: ScaledMetric) -> str:
    """Say how accuracy is scored, or name a distance's units by the user's column names."""
    if metric.key in ("accuracy", "gain"):
        return "Accuracy gives each cluster its best class, whatever its name."
    if not metric.is_distance:
        return ""
    names = join_names([quote_names([axis.name]) for axis in dataset.axes])
    return f"{metric.label} is in the units of the axes {names}."


def summarize_unavailable_options(dataset: Dataset, settings: Settings) -> str:
    sentences = []
    if not len(dataset.source):
        sentences.append("There is no source, so this is FPCM, and only α and β act.")
    elif list_active_parameters(dataset, settings) != SLIDER_SETTINGS:
        sentences.append("No source label can be revealed, so ω and the label ratio do not act.")
    if not dataset.has_target_labels:
        sentences.append(
            "The target has no labels, so there is no accuracy. You can measure how many rows and "
            "how far the centres move from FCM's result, and the held-out likelihood."
        )
    return " ".join(sentences)


def summarize_methods(dataset: Dataset, settings: Settings) -> str:
    sentences = [
        f"FCM and FPCM keep the best of {N_INIT} starts, as FCM does on every page. The next three "
        "use your start, and Auto picks its own."
    ]
    if not len(dataset.source):
        sentences = [
            "There is no source, so only FCM and FPCM apply. FPCM uses your start, and FCM keeps "
            f"the best of {N_INIT}, as on every page."
        ]
    elif not (dataset.n_source_classes and settings.label_ratio):
        sentences.append("No source label is revealed, so SS-FPCM and TSS-FPCM add no rows.")
    if not dataset.has_target_labels:
        sentences.append("With no target labels there is no winner, only rows moved from FCM.")
    return " ".join(sentences)


def summarize_significance(metric: ScaledMetric) -> str:
    if not metric.direction:
        return ""
    bound = "at least" if metric.row_effect > metric.min_difference else "more than"
    return (
        f"A win must pass a paired t-test over the seeds, at {CONFIDENCE_LEVEL:.0%} confidence for "
        f"all the comparisons together (Bonferroni), and be by {bound} "
        f"{metric.describe_threshold()}."
    )


def summarize_comparison(table: pd.DataFrame, metric: ScaledMetric, method: str) -> Summary:
    differences, name = compute_differences(table, metric, method), metric.inline_name
    if not differences:
        details = f"{name} shows how far each is from {FCM_NAME}, not which is right."
        return Summary("No winner", details)
    clauses = []
    for outcome in (BETTER, WORSE, TIE):
        if others := [key for key, each in differences.items() if each.outcome == outcome]:
            clauses.append(f"{outcome} {join_names(others)}")
    details = f"{method} {'; it '.join(clauses)}.".replace(SOURCE_ONLY_NAME, "the source alone")
    return Summary(f"In {name} over {table['seed'].nunique()} seeds", details)


def summarize_ranking(result: CurveSet) -> Summary:
    metric, top = result.metric, result.ranked_curves[0]
    means = np.concatenate([curve.mean for curve in result.curves])
    if metric.is_negligible(top.value_range):
        span = _describe_span(metric, np.nanmin(means), np.nanmax(means), "at", "between", "and")
        headline = "No parameter matters here"
        details = f"{metric.inline_name} stays {span} whichever slider moves."
    else:
        low, high = (
            f"{metric.format_value(top.mean[index])} at {top.axis.format_tick(index)}"
            for index in top.extreme_indices
        )
        details = f"{metric.inline_name} runs from {low} to {high}."
        if names := [curve.axis.short_name for curve in result.leading_curves]:
            subject = join_names(names).replace("label ratio", "the label ratio")
            headline = f"Here {subject} {'matters' if len(names) == 1 else 'matter'} most"
        else:
            headline = "No parameter stands out here"
            is_clear = metric.test_differences(top.seed_ranges).is_clear
            details += " No slider has a clear lead." if is_clear else " That is within seed noise."
    if metric.direction and (fcm := result.baseline_values.get(FCM_NAME)) is not None:
        best_gain = np.nanmax(metric.direction * (means - fcm))
        if best_gain < 0 and not metric.is_negligible(best_gain):
            details += f" No one slider reaches FCM's {metric.format_value(fcm)}."
    return Summary(headline, details)


def _describe_span(metric: MetricSpec, low: float, high: float, *words: str) -> str:
    """`words` precede a single value, the lower one of two, and the higher one."""
    first, last = metric.format_value(low), metric.format_value(high)
    return f"{words[0]} {first}" if first == last else f"{words[1]} {first} {words[2]} {last}"


def _get_displayed_gains(result: ParameterMap) -> FloatArray:
    """Return the gains as the cells show them, so that a count agrees with the picture."""
    return result.get_grid("gain").round()


def summarize_map(result: ParameterMap) -> Summary:
    metric = result.metric
    values = result.table[metric.key].dropna()
    if metric.key != "gain":
        span = _describe_span(metric, values.min(), values.max(), "always", "from", "to")
        return Summary(metric.label, f"{span}.")
    gains, threshold = _get_displayed_gains(result), metric.min_difference
    n_better, n_worse = (gains > threshold).sum(), (gains < -threshold).sum()
    n_tied = len(values) - n_better - n_worse
    details = f"worse in {n_worse}, and within {threshold:g} points of it in {n_tied}."
    return Summary(f"Better than FCM in {n_better} of {len(values)} cells", details)


def summarize_cells(result: ParameterMap) -> str:
    sentence = "Each cell is one run at the current seed."
    if result.metric.key in ("gain", "rows_moved", "centre_move"):
        sentence += f" FCM is the best of {N_INIT} starts."
    if result.metric.key == "gain":
        sentence += f" Up to {result.metric.min_difference:g} points either way is a tie."
    return f"{sentence} A box marks your settings." if result.current_cell else sentence


def summarize_best_cell(result: ParameterMap) -> str:
    metric = result.metric
    if not metric.direction:
        return ""
    values = metric.direction * result.table[metric.key].dropna()
    n_close = sum(map(metric.is_negligible, values.max() - values)) - 1
    if n_close == len(values) - 1:
        return "No cell is clearly better than another."
    cell = result.format_cell(values.index[metric.quantize_values(values).argmax()])
    best = f"The best cell is {cell}."
    if n_close:
        others = "1 other is" if n_close == 1 else f"{n_close} others are"
        best = f"No cell beats {cell}, and {others} about as good."
    if metric.needs_labels:
        return f"{best} It was found with the target's labels, so it is hindsight, not a result."
    return f"{best} It was found without the target's labels."


def summarize_shift_map(result: ParameterMap) -> Summary:
    """Give the shift (x axis) from which each transfer strength (y axis) is worse than FCM."""
    if result.metric.key != "gain":  # the cells do not show FCM
        return summarize_map(result)
    shifts, gains = result.x_axis.ticks, _get_displayed_gains(result)
    threshold = result.metric.min_difference
    # The first row has no transfer, so a loss that it shares is not caused by transfer.
    is_worse = gains[1:] < np.minimum(gains[0], 0) - threshold
    # Only a loss that lasts up to the largest shift has a threshold, so count back from there.
    n_lasting = np.cumprod(is_worse[:, ::-1], axis=1).sum(axis=1)
    pairs = list(zip(result.y_axis.ticks[1:], n_lasting, strict=True))[::-1]
    limits = [f"{shifts[-count]} at {strength} strength" for strength, count in pairs if count]
    headline = (
        "Transfer hurts once the shift reaches" if limits else "No shift does lasting harm here"
    )
    sentences = [f"{join_names(limits)}." if limits else f"at {shifts[-1]}, no strength hurts."]
    if limits and set(n_lasting) <= {0, len(shifts)}:
        strengths = join_names([strength for strength, count in pairs if count])
        headline, sentences = "Transfer hurts at every shift", [f"at {strengths} strength."]
    if n_other := is_worse.sum() - n_lasting.sum():
        cells = (
            "1 cell at a smaller shift" if n_other == 1 else f"{n_other} cells at smaller shifts"
        )
        sentences.append(f"Transfer {'also ' if limits else ''}hurts in {cells}.")
    if ((gains < -threshold)[1:] & ~is_worse).any() or (gains[0] < -threshold).any():
        sentences.append("A loss counts only beyond that of the row “none”, which has no transfer.")
    return Summary(headline, " ".join(sentences))


def summarize_shift_settings(result: ParameterMap, settings: Settings) -> str:
    levels = ", ".join(
        f"{tick} ({', '.join(f'{value:g}' for value in weights.values())})"
        for tick, weights in zip(result.y_axis.ticks, result.y_axis.overrides, strict=True)
    )
    sentence = f"The strengths set (ω, γ1, γ2): {levels}."
    names = [
        SETTING_SPECS[name].label.lower() for name in POINT_SETTINGS if getattr(settings, name)
    ]
    if names:
        return f"{sentence} The cells leave out the {join_names(names)}, set for one shift only."
    return sentence
