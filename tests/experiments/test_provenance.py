from itss.experiments.provenance import describe_data, describe_settings
from itss.experiments.runner import load_builtin_dataset
from itss.experiments.settings import MAX_SEED, Settings
from tests.fixtures.datasets import make_target_only_dataset


def test_describe_data_lists_changes_from_preset():
    settings = Settings().replace_values(data="rotated", turn=120)
    assert describe_data(load_builtin_dataset(settings), settings) == (
        "Data: Rotated source, changed (turn = 120°). 60 target rows and 300 source rows."
    )


def test_describe_settings_lists_sliders_seed_and_changed_values():
    settings = Settings().replace_values(seed=MAX_SEED - 1, max_iter=2, source_offset=[[1, 0]])
    assert describe_settings(load_builtin_dataset(settings), settings, omitted=["beta"]) == (
        "Settings: label ratio = 5%, α = 1, ω = 1, γ1 = 0.3, γ2 = 0.3, seed = 999999999, "
        "iteration limit = 2, source offset as drawn."
    )


def test_describe_settings_omits_source_settings_without_source():
    text = describe_settings(make_target_only_dataset(), Settings())
    assert text == "Settings: α = 1, β = 1, seed = 0."
