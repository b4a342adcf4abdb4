import numpy as np
import pytest
from sklearn.exceptions import NotFittedError

from itss import ITSSFPCM, stack_domains
from itss.exceptions import InvalidInputError
from tests.fixtures.blobs import DOMAIN, MASKED_LABELS, SOURCE, TARGET, X, Y


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"alpha": 0, "beta": 0}, r"α \(alpha\) and β \(beta\) are both 0.*Increase"),
        ({"alpha": -1}, "alpha is -1. Use"),
        ({"omega": 0}, "omega is 0. Use"),
        ({"gamma1": np.nan}, "gamma1 is nan. Use"),
        ({"beta": np.inf}, "beta is inf. Use"),
        ({"gamma2": "1"}, "gamma2 is '1'. Use"),
        ({"n_clusters": 500}, "n_clusters=500. Lower"),
        ({"max_iter": 0}, "max_iter is 0. Use"),
        ({"init": "best"}, "init is 'best'. Use"),
        ({"representatives": [[1, 2]]}, r"representatives has shape \(1, 2\)"),
        ({"source_offset": [1, np.nan]}, "source_offset contains NaN"),
    ],
    ids=str,
)
def test_fit_error_names_invalid_parameter(params, message):
    with pytest.raises(InvalidInputError, match=message):
        ITSSFPCM(**params).fit(X, Y, DOMAIN)


def test_input_error_names_invalid_argument():
    with pytest.raises(InvalidInputError, match=r"X contains NaN or infinity\. Drop"):
        ITSSFPCM().fit(np.vstack([TARGET, [np.inf, 0]]))
    with pytest.raises(InvalidInputError, match="X_target has 2 columns but X_source has 1"):
        stack_domains(TARGET, SOURCE[:, :1], MASKED_LABELS)
    with pytest.raises(InvalidInputError, match="y_source has shape"):
        stack_domains(TARGET, SOURCE, MASKED_LABELS[1:])
    with pytest.raises(InvalidInputError, match="sample_domain must be negative"):
        ITSSFPCM().fit(X, Y, DOMAIN > 0)


def test_fit_rejects_mask_as_sample_domain_and_stays_unfitted():
    model = ITSSFPCM(2)
    with pytest.raises(InvalidInputError, match=r"has the values \[0, 1\]"):
        model.fit(np.eye(4), [0, 1, 0, 1], sample_domain=[0, 0, 1, 1])
    with pytest.raises(NotFittedError):
        model.predict(np.eye(4))


@pytest.mark.parametrize("name", ["init", "representatives"])
def test_fit_rejects_dict_as_array_parameter(name):
    with pytest.raises(InvalidInputError, match=rf"{name} is \{{\}}"):
        ITSSFPCM(**{name: {}}).fit(X, Y, DOMAIN)
