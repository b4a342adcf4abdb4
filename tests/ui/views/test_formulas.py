import re

from itss.cluster.decomposition import decompose_iteration
from itss.formatting import format_latex
from itss.ui.views.playground.formulas import build_formulas


def test_formulas_evaluate_to_fitted_values(fitted_experiment):
    run, model, _ = fitted_experiment
    terms = decompose_iteration(run.result, run.result.n_iter)
    for row in (3, *run.result.inputs.domains.labeled_indices[:1]):
        squared_distances = terms.decompose_distance(1, row)
        D = squared_distances @ [1, terms.weights.gamma1, terms.weights.gamma2]
        expected = D, model.memberships_[row, 1], model.typicalities_[row, 1]
        for formula, value in zip(build_formulas(terms, 1, row), expected, strict=False):
            assert re.findall(r"= (\S+)", formula.latex)[-1] == format_latex(value)
