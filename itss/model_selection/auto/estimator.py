"""AutoITSSFPCM and its candidates. This is our extension, and is not in the paper."""

from __future__ import annotations

from numbers import Integral
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.random import RandomState
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted, check_random_state

from itss.cluster.arrays import FloatArray
from itss.cluster.base import BaseFuzzyClustering
from itss.cluster.equations import Weights
from itss.cluster.estimators import ITSSFPCM
from itss.cluster.inputs import FitInputs
from itss.cluster.representatives import fit_coarse_fcm
from itss.cluster.solver import fit_batch
from itss.cluster.validation import check_weights
from itss.model_selection.auto.hypotheses import match_points
from itss.model_selection.auto.scoring import CandidateScorer

TRANSFER_STRENGTHS: dict[str, dict[str, float]] = {
    "none": {"omega": 1e-6, "gamma1": 0.0, "gamma2": 0.0},
    "faint": {"omega": 0.1, "gamma1": 0.0, "gamma2": 0.0},
    "light": {"omega": 1.0, "gamma1": 0.0, "gamma2": 0.0},
    "medium": {"omega": 1.0, "gamma1": 0.3, "gamma2": 0.3},
    "strong": {"omega": 1.0, "gamma1": 1.0, "gamma2": 1.0},
    "full": {"omega": 1.0, "gamma1": 5.0, "gamma2": 5.0},
}
DEFAULT_STRENGTH = "medium"  # has ITSSFPCM's default weights
MIN_OFFSET = 0.4  # in class standard deviations: a smaller offset is within the error of x̂


class Candidate(NamedTuple):
    strength: str
    score: float
    source_offset: FloatArray | None = None
    init: str | FloatArray = "representatives"


class AutoITSSFPCM(BaseFuzzyClustering):
    """ITSS-FPCM that chooses ω, γ1, γ2, the source offset and the start without target labels.

    Robust Gaussian mixtures are fitted to the target under competing hypotheses: that the source
    matches it, is shifted, is rotated, or is unrelated. Each transfer strength is then fitted, and
    the one that agrees best with those mixtures is kept. That score is not an accuracy.

    Parameters
    ----------
    n_clusters, alpha, beta, representatives, max_iter, tol, random_state
        As for `ITSSFPCM`, whose fitted attributes this estimator has too.

    Attributes
    ----------
    best_params_ : dict
        The chosen parameters. `ITSSFPCM(**best_params_)` reproduces the fit exactly.
    candidates_ : DataFrame
        One row per candidate: `strength`, `omega`, `gamma1`, `gamma2`, `shifted`, `score` and
        `chosen`. The highest score is chosen, and the first row on a tie. Shifted candidates appear
        only if a shift was found. With no target rows, the default weights are chosen unscored.

    Examples
    --------
    >>> import numpy as np
    >>> from itss import AutoITSSFPCM, stack_domains
    >>> labels = np.arange(60) % 2
    >>> target, source = 8 * labels[:, None] + np.random.RandomState(0).normal(size=(2, 60, 2))
    >>> X, y, domain = stack_domains(target, source + 3, labels)
    >>> auto = AutoITSSFPCM(n_clusters=2).fit(X, y, sample_domain=domain)
    >>> bool((auto.predict(target) == labels).all())
    True
    """

    def __init__(
        self,
        n_clusters: int = 3,
        *,
        alpha: float = 1.0,
        beta: float = 1.0,
        representatives: str | ArrayLike = "mixture",
        max_iter: int = 300,
        tol: float = 1e-6,
        random_state: Any = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.alpha = alpha
        self.beta = beta
        self.representatives = representatives
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def fit(
        self, X: ArrayLike, y: ArrayLike | None = None, sample_domain: ArrayLike | None = None
    ) -> Self:
        """Call `choose`, then fit all rows with `best_params_`.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
        y, sample_domain : array-like of shape (n_rows,), optional
            As for `ITSSFPCM.fit`.

        Returns
        -------
        self

        Examples
        --------
        >>> from itss import AutoITSSFPCM
        >>> AutoITSSFPCM(2).fit([[1], [9], [0], [10]], [-1, -1, 0, 1]).labels_.tolist()
        [0, 1, 0, 1]
        """
        model = ITSSFPCM(**self.choose(X, y, sample_domain).best_params_)
        inputs = model.prepare_inputs(X, y, sample_domain)
        return self._store_result(fit_batch(inputs, [check_weights(self.get_weights())])[0])

    def get_weights(self) -> Weights:
        """Return the chosen weights. Raises NotFittedError before `choose` or `fit`."""
        check_is_fitted(self, "best_params_")
        return Weights(*(self.best_params_[name] for name in Weights._fields))

    def choose(
        self, X: ArrayLike, y: ArrayLike | None = None, sample_domain: ArrayLike | None = None
    ) -> Self:
        """Set `best_params_` and `candidates_`, without the final fit.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
        y, sample_domain : array-like of shape (n_rows,), optional
            As for `ITSSFPCM.fit`.

        Returns
        -------
        self

        Examples
        --------
        >>> from itss import AutoITSSFPCM
        >>> auto = AutoITSSFPCM(n_clusters=2).choose([[0], [1], [9], [10]])  # no source
        >>> auto.candidates_["strength"].tolist(), auto.best_params_["gamma1"]
        (['none'], 0.0)
        """
        check_weights(Weights(self.alpha, self.beta))
        self._check_rows(X, reset=True)
        params = self.get_params(deep=False)
        if not isinstance(self.random_state, Integral):  # only a seed makes the fit reproducible
            params["random_state"] = int(check_random_state(self.random_state).randint(2**31 - 1))
        inputs = ITSSFPCM(**params).prepare_inputs(X, y, sample_domain)
        candidates = self._evaluate_candidates(inputs, check_random_state(params["random_state"]))
        best = max(candidates, key=lambda candidate: candidate.score)

        self.candidates_ = pd.DataFrame(
            {
                "strength": candidate.strength,
                **TRANSFER_STRENGTHS[candidate.strength],
                "shifted": candidate.source_offset is not None,
                "score": candidate.score,
                "chosen": candidate is best,
            }
            for candidate in candidates
        )
        self.best_params_ = params | TRANSFER_STRENGTHS[best.strength]
        self.best_params_.update(
            n_clusters=inputs.starts.shape[1], source_offset=best.source_offset, init=best.init
        )
        return self

    def _evaluate_candidates(self, inputs: FitInputs, rng: RandomState) -> list[Candidate]:
        if not len(inputs.target):
            return [Candidate(DEFAULT_STRENGTH, np.nan)]
        scorer = CandidateScorer(inputs, rng)
        target, scaler, x_hat = scorer.sample.target, scorer.scaler, scorer.x_hat
        means = scaler.inverse_transform(scorer.fitted.mixtures.means[scorer.best_index, :-1])
        starts = [inputs.starts[0], means]
        if len(target) >= len(x_hat):
            centers = scaler.transform(fit_coarse_fcm(target, len(x_hat), rng).centers)
            starts.append(scaler.inverse_transform(match_points(centers, scaler.transform(x_hat))))

        names = list(TRANSFER_STRENGTHS)
        if inputs.representatives is None:
            return self._score_strengths(scorer, names[:1], starts, None)
        candidates = self._score_strengths(scorer, names, starts, None)
        offset = (means - x_hat).mean(axis=0)
        if np.linalg.norm(offset / scaler.scale) > MIN_OFFSET:
            # The offset has no effect at the strength "none".
            starts = [x_hat + offset, *starts[1:]]
            candidates += self._score_strengths(scorer, names[1:], starts, offset)
        return candidates

    def _score_strengths(
        self,
        scorer: CandidateScorer,
        names: list[str],
        starts: list[Any],
        offset: FloatArray | None,
    ) -> list[Candidate]:
        """Fit each strength from every start, the default one first, and keep its best score."""
        sample = scorer.sample if offset is None else scorer.sample.shift_source(offset)
        table = [Weights(self.alpha, self.beta, **TRANSFER_STRENGTHS[name]) for name in names]
        table = [weights for weights in table for _ in starts]
        metric = scorer.fit_sample(sample, table, np.array(starts * len(names))[:, None])
        # Rounded, so that a negligible gain does not outrank a simpler candidate.
        scores = scorer.compute_agreement(metric).round(3).reshape(len(names), -1)
        # Two starts can reach the same clusters in another order, and so with other class names.
        is_permuted = ~scorer.is_aligned_with_representatives(metric).reshape(scores.shape)
        inits = ["representatives", *starts[1:]]
        return [
            Candidate(names[i], float(scores[i, best]), offset, inits[best])
            for i, best in enumerate(np.lexsort((is_permuted, -scores))[:, 0])
        ]
