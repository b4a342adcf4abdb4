import numpy as np
import pytest

from itss.formatting import format_latex, format_number


@pytest.mark.parametrize(
    ("value", "expected"),
    [(0.12345, "0.123"), (-np.float64(0), "0"), (2345.6, "2346"), (2e-7, r"2{\times}10^{-7}")],
)
def test_format_latex_uses_three_significant_digits(value, expected):
    assert format_latex(value) == expected


@pytest.mark.parametrize(
    ("value", "format_spec", "expected"),
    [(0, "+.0f", "0"), (-0.0, "g", "0"), (-0.001, ".2f", "0.00"), (-0.001, "+.0%", "0%")],
)
def test_format_number_omits_sign_of_zero(value, format_spec, expected):
    assert format_number(value, format_spec) == expected


@pytest.mark.parametrize(
    ("value", "expected"), [(0.0004523, "0.000452"), (1234.5, "1230"), (2e7, "2e+07")]
)
def test_format_number_keeps_significant_digits_readable(value, expected):
    assert format_number(value, ".3g") == expected


def test_format_number_shows_nan_as_dash():
    assert format_number(np.nan, ".0%") == "\N{EN DASH}"


def test_format_number_uses_typographic_minus_only_as_leading_sign():
    assert format_number(-10, "+.0f") == "\N{MINUS SIGN}10"
    assert format_number(10, "+.0f") == "+10"
    assert format_number(-2e-7, "g") == "\N{MINUS SIGN}2e-07"
