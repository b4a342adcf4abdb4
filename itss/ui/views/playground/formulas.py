"""Eqs. 21, 30, 31 and 24 as LaTeX, evaluated for one cluster i, row k and iteration."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from itss.cluster.arrays import FloatArray
from itss.cluster.decomposition import IterationTerms
from itss.formatting import format_latex
from itss.plotting.colors import TERM_COLORS

MAX_EXPANDED_TERMS = 4  # a longer sum would not fit the page


class Formula(NamedTuple):
    title: str
    latex: str
    explanation: str


def build_formulas(terms: IterationTerms, cluster: int, row: int) -> list[Formula]:
    builders = _build_distance, _build_membership, _build_typicality, _build_center
    return [build(terms, cluster, row) for build in builders]


def _format_point(point: FloatArray) -> str:
    return f"({format_latex(point[0])}, {format_latex(point[1])})"


def _format_sum(terms: Sequence[str]) -> str:
    pairs = zip(TERM_COLORS, terms, strict=True)
    return " + ".join(rf"\textcolor{{{color}}}{{{term}}}" for color, term in pairs)


def _align_lines(name: str, *lines: str) -> str:
    return rf"\begin{{aligned}} {name} &= " + r" \\ &= ".join(lines) + r" \end{aligned}"


def _build_distance(terms: IterationTerms, i: int, k: int) -> Formula:
    x_to_v, x_to_x_hat, v_to_x_hat = map(format_latex, terms.decompose_distance(i, k))
    gamma1, gamma2 = format_latex(terms.weights.gamma1), format_latex(terms.weights.gamma2)
    D = format_latex(terms.D[i, k])
    symbols = ["|x - v|^2", r"\gamma_1 |x - \hat x|^2", r"\gamma_2 |v - \hat x|^2"]
    values = [x_to_v, rf"{gamma1} \cdot {x_to_x_hat}", rf"{gamma2} \cdot {v_to_x_hat}"]
    latex = _align_lines("D", _format_sum(symbols), f"{_format_sum(values)} = {D}")
    explanation = "Its parts are the lines of the same colours in the picture."
    return Formula("The distance (eq. 21)", latex, explanation)


def _build_membership(terms: IterationTerms, i: int, k: int) -> Formula:
    D, domains = terms.D[:, k], terms.inputs.domains
    alpha, u, total = map(format_latex, (terms.weights.alpha, terms.u[i, k], (1 / D).sum()))
    if len(D) <= MAX_EXPANDED_TERMS:
        total = " + ".join(f"1/{format_latex(value)}" for value in D)
    ratio = rf"\frac{{1/D}}{{\sum_j 1/D_j}} = \frac{{1/{format_latex(D[i])}}}{{{total}}}"
    latex = f"u = {ratio} = {u}"
    explanation = "The row is shared among the clusters, and the nearest gets most."
    if domains.is_source[k]:
        g = format_latex(1 / D[i] / (1 / D).sum())
        f = int(domains.labels[np.searchsorted(domains.labeled_indices, k)] == i)
        latex = (
            rf"\begin{{aligned}} g &= {ratio} = {g} \\ u &= \frac{{\alpha g + f}}{{1 + \alpha}} = "
            rf"\frac{{{alpha} \cdot {g} + {f}}}{{1 + {alpha}}} = {u} \end{{aligned}}"
        )
        explanation = "A labelled row also leans to its label: f is 1 there and 0 elsewhere."
    return Formula("1. Memberships (eq. 30)", latex, explanation)


def _build_typicality(terms: IterationTerms, i: int, k: int) -> Formula:
    weight = terms.weights.omega if terms.inputs.domains.is_source[k] else 1.0
    normalizer = 1 / (weight * terms.D[i, k]) / terms.t[i, k]
    s, D, Z, t = map(format_latex, (weight, terms.D[i, k], normalizer, terms.t[i, k]))
    return Formula(
        "2. Typicalities (eq. 31)",
        rf"t = \frac{{1/(s D)}}{{\sum_l 1/(s_l D_l)}} = \frac{{1/({s} \cdot {D})}}{{{Z}}} = {t}",
        "The cluster is shared among the rows. s is 1 on the target and ω on the source.",
    )


def _build_center(terms: IterationTerms, i: int, k: int) -> Formula:
    v, shifts, gamma2 = terms.v[i], terms.decompose_center_update(i), terms.weights.gamma2
    m = v + (1 + gamma2) * shifts[:2].sum(axis=0)
    x_hat = _format_point(terms.x_hat[i])
    numerator = rf"{_format_point(m)} + {format_latex(gamma2)} \cdot {x_hat}"
    rounded = shifts.round(2 - int(np.floor(np.log10(np.abs(shifts).max() or 1))))
    pairs = zip(rounded, (r"\text{target}", r"\text{labelled source}", r"\hat x"), strict=True)
    addends = [rf"\underbrace{{{_format_point(shift)}}}_{{{name}}}" for shift, name in pairs]
    update = r"\frac{m + \gamma_2 \hat x}{1 + \gamma_2} = "
    update += rf"\frac{{{numerator}}}{{1 + {format_latex(gamma2)}}}"
    new_v = _format_point(v + shifts.sum(axis=0))
    return Formula(
        "3. Centres (eq. 24)",
        _align_lines("v'", update, f"v + {_format_sum(addends)}", new_v),
        "m is the weighted mean of the rows. The three pulls add up to the centre's next move.",
    )
