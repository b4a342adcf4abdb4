import inspect
import re

import pytest

import itss

MAX_SIGNATURE_LENGTH = 500


@pytest.mark.parametrize("name", itss.__all__)
def test_public_docstring_has_parameters_and_examples(name):
    docstring = inspect.cleandoc(getattr(itss, name).__doc__)  # not an inherited docstring
    assert {"Parameters", "Examples"} <= set(re.findall(r"(?m)^(\w+)\n-{3,}\n.", docstring))


@pytest.mark.parametrize("name", itss.__all__)
def test_public_signature_is_within_length_limit(name):
    assert len(str(inspect.signature(getattr(itss, name)))) <= MAX_SIGNATURE_LENGTH
