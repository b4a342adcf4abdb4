"""Classify a cell as a number, a missing value or text."""

import re

MISSING_VALUES = frozenset(
    {"", "na", "n/a", "nan", "null", "?", "-", ".", "<na>"}
    | {"#n/a", "#null!", "#div/0!", "#value!", "#ref!", "#name?", "#num!"}
)
# "Na" is sodium.
MISSING_SPELLINGS = {s for v in MISSING_VALUES for s in (v, v.upper(), v.title(), "NaN")} - {"Na"}

_EXPONENT = r"(?:[eE][+-]?\d+)?"
FLOAT = rf"[+-]?(?:\d+\.?\d*|\.\d+){_EXPONENT}"
POINT_NUMBER = rf"{FLOAT}|[+-]?[1-9]\d{{0,2}}(?:[, ']\d{{3}})+(?:\.\d*)?"
COMMA_NUMBER = rf"[+-]?(?:\d+|\d*,\d+){_EXPONENT}|[+-]?[1-9]\d{{0,2}}(?:[. ']\d{{3}})+(?:,\d*)?"
UNIT = r" ?(?:[kcmμn]?[mglsVAW]|mL|K|°[CF]?|%|k?Hz|k?Pa|min|h|in|ft|lb|[$€£¥元])"
# Full-width forms and typographic signs. NFKC is not used, because it turns 10² into 102.
SYMBOL_TRANSLATION = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | {
    ord(old): new for old, new in zip("−–\xa0\u2009\u202f’µ￥℃", [*"--   'μ¥", "°C"], strict=True)
}
_NUMBER = re.compile(
    rf"(?!\d+[A-Z]$)[$€£¥]?(?:{POINT_NUMBER}|{COMMA_NUMBER}|[+-]?[iI]nf)(?:{UNIT})?", re.ASCII
)


def is_number(cell: str) -> bool:
    """Return whether `cell` is a number in any locale, with an optional unit. 1A is a code."""
    return bool(_NUMBER.fullmatch(cell if cell.isascii() else cell.translate(SYMBOL_TRANSLATION)))


def is_text(cell: str) -> bool:
    return cell not in MISSING_SPELLINGS and not is_number(cell)


def is_mostly_numeric(cells: list[str]) -> bool:
    return sum(map(is_number, cells)) > sum(map(is_text, cells))


def mask_digits(cell: str) -> str:
    """Return a pattern that similar cells share: "Plot 7" and "plot 12" both give "plot 0"."""
    return re.sub(r"\d+", "0", cell.casefold())
