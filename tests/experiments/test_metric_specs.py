from itss.experiments.metric_specs import METRIC_SPECS


def test_gain_format_omits_sign_of_zero():
    texts = [METRIC_SPECS["gain"].format_value(value) for value in (-0.2, 10, -3)]
    assert texts == ["0", "+10", "−3"]
