import pytest

from itss.experiments.cache import cache_on_dataset
from itss.experiments.runner import load_builtin_dataset
from itss.experiments.settings import Settings


@cache_on_dataset
def create_result(dataset, *, scale=1, offset=0):
    """Return a new object on each call, so that identity shows a cache hit."""
    return [scale, offset]


@pytest.fixture
def dataset():
    return load_builtin_dataset(Settings())


def test_cache_key_includes_keyword_arguments(dataset):
    result = create_result(dataset, scale=2, offset=3)
    assert create_result(dataset, scale=3, offset=2) == [3, 2]
    assert create_result(dataset, offset=3, scale=2) is result
