import numpy as np
import pytest

from itss.experiments.run import format_share
from itss.experiments.runner import load_builtin_dataset, run_itss
from itss.experiments.settings import Settings
from tests.fixtures.datasets import UPLOAD_SETTINGS, build_uploaded_dataset, make_upload_table


@pytest.mark.parametrize(
    ("share", "expected"),
    [(0, "0%"), (0.004, "under 1%"), (0.684, "68%"), (0.996, "over 99%"), (1, "100%")],
)
def test_format_share_reserves_0_and_100_for_exact_values(share, expected):
    assert format_share(share) == expected


@pytest.mark.parametrize(
    ("turn", "expected"), [(0, "92% right"), (120, "0% right (98% if renamed)")]
)
def test_format_accuracy_gives_both_figures_if_names_are_wrong(turn, expected):
    settings = Settings().replace_values(data="rotated", turn=turn)
    assert run_itss(load_builtin_dataset(settings), settings).format_accuracy() == expected


def test_center_error_is_in_user_units():
    table = make_upload_table()
    scaled = table.assign(**{name: 1000 * table[name] for name in ("width", "@height")})
    run, scaled_run = (
        run_itss(build_uploaded_dataset(t), UPLOAD_SETTINGS) for t in (table, scaled)
    )
    means = table.dropna().query("set == 'target'").groupby("label")[["width", "@height"]].mean()
    centers = run.dataset.convert_to_user_units(run.result.centers)
    expected = np.linalg.norm(centers - means.loc[run.get_cluster_names()[1]], axis=1).mean()
    assert run.scores["centre_error"] == pytest.approx(expected)
    assert scaled_run.scores["centre_error"] == pytest.approx(1000 * expected)
