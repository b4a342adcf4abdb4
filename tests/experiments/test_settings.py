from itss.experiments.settings import Settings
from tests.fixtures.datasets import CUSTOM_POINTS


def test_replace_values_resets_invalidated_points():
    settings = Settings().replace_values(**CUSTOM_POINTS)
    assert settings.replace_values(alpha=3, seed=1).start_points == settings.start_points
    assert settings.replace_values(classes=4).start_points == ()
    assert settings.replace_values(data="iris") == Settings().replace_values(data="iris")
