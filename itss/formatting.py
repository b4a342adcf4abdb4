"""Numbers and lists as text for display."""

import math
from collections.abc import Sequence
from typing import Any


def format_number(value: float, format_spec: str) -> str:
    """Format with a typographic minus sign, no sign on a value shown as 0, and a dash for NaN."""
    if math.isnan(value):
        return "–"
    text = format(value, format_spec)
    if format_spec.endswith("g") and text.endswith(("e+03", "e+04", "e+05")):
        text = f"{float(text):.0f}"  # 1230 is shorter than 1.23e+03
    if not text.strip("+-0.%"):
        return text.lstrip("+-")
    return "−" + text[1:] if text.startswith("-") else text


def format_latex(value: Any) -> str:
    """Format with three significant digits, or as an integer from 1,000 to 1,000,000."""
    text = format_number(value, ".0f" if 1000 <= abs(value) < 1e6 else ".3g")
    mantissa, _, exponent = text.replace("−", "-").partition("e")
    return rf"{mantissa}{{\times}}10^{{{int(exponent)}}}" if exponent else mantissa


def join_names(names: Sequence[str]) -> str:
    """Return "A, B and C"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def quote_names(names: Sequence[str]) -> str:
    """Return the first six names in quotation marks, for a message."""
    return ", ".join(f"“{name}”" for name in names[:6]) + (" and more" if len(names) > 6 else "")
