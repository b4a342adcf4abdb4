from dataclasses import replace

import numpy as np

from itss.datasets.synthetic import generate_dataset
from itss.experiments.auto_selection import select_settings
from itss.experiments.settings import Settings


def test_select_settings_ignores_hidden_labels():
    settings = Settings().replace_values(data="noisy", label_ratio=0)
    dataset = generate_dataset(settings.generator_config, 0)
    permute_labels = np.random.RandomState(0).permutation
    permuted = replace(
        dataset,
        target_labels=permute_labels(dataset.target_labels),
        source_labels=permute_labels(dataset.source_labels),
    )
    assert (
        select_settings(permuted, settings).settings == select_settings(dataset, settings).settings
    )
