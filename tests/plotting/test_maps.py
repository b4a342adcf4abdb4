import numpy as np

from itss.experiments.summaries import summarize_best_cell, summarize_map
from itss.plotting.maps import plot_map
from tests.fixtures.datasets import DEFAULT_SETTINGS, compute_setting_map


def test_map_points_match_cells_and_color_scale_is_centered_on_zero():
    result = compute_setting_map(DEFAULT_SETTINGS, "label_ratio", "gamma1")
    heatmap, points = plot_map(result, 400).data
    assert heatmap.zmin == -heatmap.zmax < 0
    for index, cell in enumerate(result.cells):
        x, y = points.x[index], points.y[index]
        assert cell == DEFAULT_SETTINGS.replace_values(
            **result.x_axis.overrides[x], **result.y_axis.overrides[y]
        )
        assert heatmap.z[y][x] == result.table["gain"][index]
    assert "hindsight" in summarize_best_cell(result)


def test_map_cell_with_degenerate_weights_is_blank():
    result = compute_setting_map(DEFAULT_SETTINGS, "alpha", "beta")
    assert np.flatnonzero(result.table["gain"].isna()).tolist() == [0]
    assert f"of {len(result.cells) - 1} cells" in summarize_map(result)[0]
    assert "Nothing to minimise" in plot_map(result, 400).data[1].hovertext[0]
