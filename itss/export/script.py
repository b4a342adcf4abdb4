"""A Python script that reproduces a run with the public API alone."""

import json

from itss.cluster.domains import NO_LABEL
from itss.datasets.dataset import Dataset
from itss.experiments.runner import get_estimator_params, stack_dataset
from itss.experiments.settings import Settings

TEMPLATE = '''"""Reproduces a run of the ITSS-FPCM playground. Requires the itss package."""

import json

import numpy as np

from itss import ITSSFPCM, stack_domains, sweep

model = ITSSFPCM(
{arguments}
)

# The rows and any points above are as they were fitted, which may be standardised.
# In the data's own units, a point is point * units + origins.
axes = {axes}
units = {units}
origins = {origins}

# A label is an index into class_names, or -1 if hidden or unknown.
class_names = {class_names}
X_target = np.array(json.loads("{target}"))
X_source = np.array(json.loads("{source}")).reshape(-1, 2)
y_source = np.array(json.loads("{y_source}"), dtype=int)
y_true = {y_true}

X, y, domain = stack_domains(X_target, X_source, y_source)
model.fit(X, y, sample_domain=domain)

centers = model.cluster_centers_ * units + origins
print("Centres in", axes, "after", model.n_iter_, "iterations:")
print(centers)

# The same data with other weights. The target's labels only score the fits.
# Distances and objectives in this table are in the fitted coordinates.
grid = {{"omega": [0.1, 1, 10], "gamma2": [0, 0.3, 3]}}
print(sweep(model, grid, X, y, sample_domain=domain, y_true=y_true))
'''


def generate_script(dataset: Dataset, settings: Settings) -> str:
    params = get_estimator_params(dataset, settings)
    y_true = f'json.loads("{dataset.target_labels.clip(NO_LABEL).tolist()}")'
    # Users' names pass through ascii(), which can only produce a literal.
    return TEMPLATE.format(
        arguments="\n".join(f"    {name}={value!r}," for name, value in params.items()),
        class_names=ascii(list(dataset.class_names)),
        target=json.dumps(dataset.target.tolist()),
        source=json.dumps(dataset.source.tolist()),
        y_source=stack_dataset(dataset, settings)[1][len(dataset.target) :].tolist(),
        y_true=y_true if dataset.has_target_labels else None,
        units=[axis.unit for axis in dataset.axes],
        origins=[axis.origin for axis in dataset.axes],
        axes=ascii([axis.name for axis in dataset.axes]),
    )
