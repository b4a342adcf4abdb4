"""The five methods. Each has more of the five weights as parameters than the one before it."""

from __future__ import annotations

from typing import Any

from numpy.typing import ArrayLike

from itss.cluster.base import BaseFuzzyClustering


class FCM(BaseFuzzyClustering):
    """Fuzzy c-means on the target rows alone: minimizes Σ u² |x − v|².

    The fitted attributes are those of `ITSSFPCM`.

    Parameters
    ----------
    n_clusters : int, default=3
    init : {"k-means++", "random"} or array of shape (n_clusters, n_features), default="k-means++"
    n_init : int, default=5
        The number of starts. The one with the lowest objective is kept.
    max_iter, tol, random_state
        As for `ITSSFPCM`.

    Examples
    --------
    >>> from itss import FCM
    >>> model = FCM(n_clusters=2).fit([[0, 0], [0, 2], [9, 0], [9, 2]])
    >>> sorted(model.cluster_centers_.round(1).tolist())
    [[0.0, 1.0], [9.0, 1.0]]
    """

    uses_source = False

    def __init__(
        self,
        n_clusters: int = 3,
        *,
        init: str | ArrayLike = "k-means++",
        n_init: int = 5,
        max_iter: int = 300,
        tol: float = 1e-6,
        random_state: Any = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.init = init
        self.n_init = n_init
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state


class FPCM(BaseFuzzyClustering):
    """Fuzzy possibilistic c-means on the target rows alone: minimizes Σ (α u² + β t²) |x − v|².

    The fitted attributes are those of `ITSSFPCM`.

    Parameters
    ----------
    n_clusters, alpha, beta, max_iter, tol, random_state
        As for `ITSSFPCM`.
    init, n_init
        As for `FCM`.

    Examples
    --------
    >>> from itss import FPCM
    >>> model = FPCM(n_clusters=1).fit([[0], [1], [2], [9]])
    >>> model.typicalities_.argmin().item()  # the outlier
    3
    """

    uses_source = False

    def __init__(
        self,
        n_clusters: int = 3,
        *,
        alpha: float = 1.0,
        beta: float = 1.0,
        init: str | ArrayLike = "k-means++",
        n_init: int = 5,
        max_iter: int = 300,
        tol: float = 1e-6,
        random_state: Any = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.alpha = alpha
        self.beta = beta
        self.init = init
        self.n_init = n_init
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state


class SSFPCM(BaseFuzzyClustering):
    """Semi-supervised FPCM: labeled source rows join the target at full weight.

    This is `ITSSFPCM` with ω = 1 and γ1 = γ2 = 0, so x̂ serves only as the start.

    Parameters
    ----------
    n_clusters, alpha, beta, representatives, init, source_offset, max_iter, tol, random_state
        As for `ITSSFPCM`, whose fitted attributes this estimator has too.

    Examples
    --------
    >>> from itss import SSFPCM
    >>> SSFPCM(n_clusters=2).fit([[1], [9], [0], [10]], [-1, -1, 0, 1]).labels_.tolist()
    [0, 1, 0, 1]
    """

    def __init__(
        self,
        n_clusters: int = 3,
        *,
        alpha: float = 1.0,
        beta: float = 1.0,
        representatives: str | ArrayLike = "mixture",
        init: str | ArrayLike = "representatives",
        source_offset: ArrayLike | None = None,
        max_iter: int = 300,
        tol: float = 1e-6,
        random_state: Any = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.alpha = alpha
        self.beta = beta
        self.representatives = representatives
        self.init = init
        self.source_offset = source_offset
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state


class TSSFPCM(BaseFuzzyClustering):
    """Transfer semi-supervised FPCM: labeled source rows join the target with weight ω.

    This is `ITSSFPCM` with γ1 = γ2 = 0, so x̂ serves only as the start.

    Parameters
    ----------
    n_clusters, alpha, beta, omega, representatives, init, source_offset
        As for `ITSSFPCM`.
    max_iter, tol, random_state
        As for `ITSSFPCM`, whose fitted attributes this estimator has too.

    Examples
    --------
    >>> from itss import TSSFPCM
    >>> model = TSSFPCM(n_clusters=2, omega=2).fit([[1], [9], [0], [10]], [-1, -1, 0, 1])
    >>> model.cluster_centers_.round(1).tolist()
    [[0.2], [9.8]]
    """

    def __init__(
        self,
        n_clusters: int = 3,
        *,
        alpha: float = 1.0,
        beta: float = 1.0,
        omega: float = 1.0,
        representatives: str | ArrayLike = "mixture",
        init: str | ArrayLike = "representatives",
        source_offset: ArrayLike | None = None,
        max_iter: int = 300,
        tol: float = 1e-6,
        random_state: Any = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.alpha = alpha
        self.beta = beta
        self.omega = omega
        self.representatives = representatives
        self.init = init
        self.source_offset = source_offset
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state


class ITSSFPCM(BaseFuzzyClustering):
    """Improved transfer semi-supervised fuzzy possibilistic c-means.

    Minimizes, over the target rows and the labeled source rows,

        J = Σ_ik s_k [α u² + β t² + b_k (u − f)²] [|x − v|² + γ1 |x − x̂|² + γ2 |v − x̂|²]

    where each row's memberships u and each cluster's typicalities t sum to 1. On target rows s = 1
    and b = 0. On source rows s = ω, b = 1 and f is the one-hot label. With no source, this is FPCM
    from one start. Cluster i is the i-th class in sorted order, and so is row i of an array given
    for `representatives` or `init`. A DataFrame given for either is matched by column name, and by
    class if its index holds the classes.

    Parameters
    ----------
    n_clusters : int, default=3
        Increased, with a warning, if `y` has more classes.
    alpha : float, default=1.0
        Weight of the memberships, at least 0. A larger α trusts the labels less.
    beta : float, default=1.0
        Weight of the typicalities, at least 0. They sum to 1 over all rows, so β has an effect
        only when it is large.
    omega : float, default=1.0
        Weight of a labeled source row relative to a target row, above 0.
    gamma1, gamma2 : float, default=0.3
        Weights of the representative points x̂ in the distances and in the centers, at least 0.
    representatives : {"mixture", "means"} or array of shape (n_clusters, n_features)
        x̂: the means of a mixture fitted to the whole source (default), or of the labeled rows.
    init : {"representatives", "k-means++", "random"} or array of shape (n_clusters, n_features)
        The initial centers. The default is x̂.
    source_offset : array of shape (n_features,), optional
        Added to the source rows and to x̂.
    max_iter : int, default=300
    tol : float, default=1e-6
        The fit converges when J changes by at most tol · J. With 0, it runs `max_iter` iterations.
    random_state : int, RandomState or None, default=0

    Attributes
    ----------
    cluster_centers_ : ndarray of shape (n_clusters, n_features)
    representatives_ : ndarray of shape (n_clusters, n_features), or None without a source
    classes_ : ndarray of shape (n_clusters,)
        The class of each cluster, or -1 if it has no labeled row. With no labels at all, these are
        the cluster indices.
    labels_ : ndarray of shape (n_rows,)
        Each row's cluster index.
    memberships_, typicalities_ : ndarray of shape (n_rows, n_clusters)
        At the final centers. A row that is not in the objective has typicality 0.
    center_history_ : ndarray of shape (n_iter_ + 1, n_clusters, n_features)
    objective_history_ : ndarray of shape (n_iter_,)
    n_iter_ : int
    converged_ : bool

    References
    ----------
    Wang Yue, Yang Yan and Wang Hongjun, "An improved transfer fuzzy clustering with few labels",
    CAAI Transactions on Intelligent Systems 11(3), 2016, 310-317.

    Examples
    --------
    >>> from itss import ITSSFPCM, stack_domains
    >>> target, source = [[1, 0], [8, 1], [9, 0]], [[0, 0], [1, 1], [10, 0], [9, 1]]
    >>> X, y, domain = stack_domains(target, source, ["left", None, "right", None])
    >>> model = ITSSFPCM(n_clusters=2).fit(X, y, sample_domain=domain)
    >>> model.predict_class(target).tolist()
    ['left', 'right', 'right']
    """

    def __init__(
        self,
        n_clusters: int = 3,
        *,
        alpha: float = 1.0,
        beta: float = 1.0,
        omega: float = 1.0,
        gamma1: float = 0.3,
        gamma2: float = 0.3,
        representatives: str | ArrayLike = "mixture",
        init: str | ArrayLike = "representatives",
        source_offset: ArrayLike | None = None,
        max_iter: int = 300,
        tol: float = 1e-6,
        random_state: Any = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.alpha = alpha
        self.beta = beta
        self.omega = omega
        self.gamma1 = gamma1
        self.gamma2 = gamma2
        self.representatives = representatives
        self.init = init
        self.source_offset = source_offset
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state
