from urllib.parse import urlencode

import pytest

from itss.experiments.settings import Settings
from itss.export.link_format import encode_query
from tests.export.helpers import decode_query_string
from tests.fixtures.datasets import CUSTOM_GENERATED_SETTINGS, CUSTOM_POINTS


def test_link_round_trip_preserves_every_setting():
    settings = CUSTOM_GENERATED_SETTINGS.replace_values(tol=1e-10, beta=1e12, **CUSTOM_POINTS)
    assert decode_query_string(urlencode(encode_query(settings))) == (settings, [])


@pytest.mark.parametrize(
    "invalid_parameter",
    ["alpha=-1", "omega=0", "beta=nan", "seed=1.5", "data=x", "start_points=1_2_3"],
)
def test_decode_query_replaces_invalid_value_with_default_and_notice(invalid_parameter):
    settings, notices = decode_query_string(f"gamma1=0.77&{invalid_parameter}")
    assert settings == Settings().replace_values(gamma1=0.77)
    assert len(notices) == 1
