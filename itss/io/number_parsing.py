"""Parse columns as numbers, with any decimal separator, digit grouping or common unit."""

import re
from contextlib import suppress
from itertools import islice

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.types import infer_dtype, is_numeric_dtype

from itss.exceptions import InvalidInputError
from itss.io import cell_types
from itss.io.cell_types import COMMA_NUMBER, FLOAT, MISSING_SPELLINGS, POINT_NUMBER, UNIT

_SNIFF_ROW_COUNT = 200
_FLOAT_TYPES = ("floating", "mixed-integer-float")
_AMBIGUOUS = r"[+-]?[1-9]\d{0,2}[.,]\d{3}"
_DECIMAL_POINT = re.compile(rf"(?!{_AMBIGUOUS}$).*\.\d.*")


def convert_to_floats(column: pd.Series) -> pd.Series:
    """Convert a column of a parsed table to floats, with NaN for text and for categories."""
    if is_numeric_dtype(column):
        return column.astype(float)
    cells = column.astype("str")
    numbers = cells.where(cells.str.fullmatch(FLOAT) & (column.dtype != "category"))
    return pa.array(numbers).cast(pa.float64()).to_pandas().set_axis(column.index)


def cast_column(column: pd.Series) -> pd.Series:
    """Convert plain numbers to int64 or float64, and keep codes, text and categories."""
    if infer_dtype(column) in _FLOAT_TYPES:
        return column.astype(float)
    if column.dtype.kind in "biu" and not (column.astype(float).abs() >= 1e15).any():
        return column.astype("int64")
    if column.dtype == "category":
        return column
    text = column if column.dtype == "str" else column.astype("str")
    if (numbers := _cast_strings(text)) is None:
        numbers = _cast_strings(text := _mask_missing(text))
    return text if numbers is None else numbers


def parse_columns(cells: pd.DataFrame, delimiter: str = "") -> tuple[pd.DataFrame, str]:
    """Return the table with its measurements as numbers, and a warning or "".

    A column of numbers and some text remains a string column, with its numbers normalized for
    `convert_to_floats`. The file's `delimiter` is evidence if no value determines the decimal mark.
    """
    columns, localized, separators, warning = {}, {}, set(), ""
    for name, raw in cells.items():
        column = columns[name] = cast_column(raw)
        if column.dtype not in (float, "str") or infer_dtype(raw) in _FLOAT_TYPES:
            continue
        if column.dtype == "str":
            filled = column.dropna() if column.hasnans else column
            if cell_types.is_mostly_numeric(filled.iloc[:_SNIFF_ROW_COUNT].tolist()):
                localized[name] = _normalize_symbols(raw)
        elif raw.dtype == "str" and any(map(_DECIMAL_POINT.match, map(str, islice(raw, 20)))):
            separators.add(".")
        else:
            localized[name] = _normalize_symbols(raw)
    detected = {name: _detect_decimal_separator(text) for name, text in localized.items()}
    separators |= set(filter(None, detected.values()))
    if not separators and any(_implies_comma(t, delimiter) for t in localized.values()):
        separators = {","}
    for name, text in localized.items():
        decimal = detected[name] or (min(separators) if len(separators) == 1 else None)
        if decimal is None:
            warning = _check_ambiguity(text, delimiter) or warning
        numbers = _normalize_numbers(text, decimal)
        original = cells[name].astype("str")
        columns[name] = cast_column(numbers.where(numbers.str.fullmatch(FLOAT), original))
    arrays = {name: column.array for name, column in columns.items()}
    return pd.DataFrame(arrays, copy=False), warning


def _cast_strings(text: pd.Series) -> pd.Series | None:
    """Return `text` as int64 or float64, or None for codes and words. Arrow rounds correctly."""
    cells = text.array.__arrow_array__()
    head = cells[:_SNIFF_ROW_COUNT]
    is_integer = all(cell.as_py().lstrip("-").isdigit() for cell in head if cell.is_valid)
    if is_integer and _has_code(cells):
        return None
    for dtype in (pa.int64(), pa.float64()) if is_integer else (pa.float64(),):
        with suppress(pa.ArrowInvalid):
            head.cast(dtype)  # a failed cast is slow, so try a sample
            return pd.Series(cells.cast(dtype).to_numpy(), text.index, copy=False)
    return None


def _has_code(digits: pa.ChunkedArray) -> bool:
    """Return whether a value would lose a leading zero, or digits beyond the 15th, as a float."""
    lengths = pc.binary_length(digits)
    is_code = pc.greater(lengths, pc.if_else(pc.starts_with(digits, "0"), 1, 15))
    return bool(pc.any(pc.ascii_is_decimal(digits.filter(is_code))).as_py())


def _mask_missing(text: pd.Series) -> pd.Series:
    classes = {"-"} if (text == "+").any() else set()
    return text.mask(text.isin(MISSING_SPELLINGS - classes))


def _normalize_symbols(cells: pd.Series) -> pd.Series:
    """Return the string cells with ASCII digits and signs, and without a unit common to all."""
    text = cells.astype("str")
    if not text.dropna().str.isascii().all():
        text = text.str.translate(cell_types.SYMBOL_TRANSLATION)
    with_digits = text[text.str.contains("[0-9]")]
    unit = re.search(rf"^[$€£¥]|{UNIT}$", with_digits.iloc[0]) if len(with_digits) else None
    if unit and (with_digits.str.endswith(unit[0]) | with_digits.str.startswith(unit[0])).all():
        text = text.str.removesuffix(unit[0]).str.removeprefix(unit[0])
    return text if cells.dtype == "str" else text.where(cells.map(type).isin([str]))


def _detect_decimal_separator(text: pd.Series) -> str | None:
    """Return "." or "," if the values of `text` require exactly one of them, else None."""
    is_point, is_comma = text.str.fullmatch(POINT_NUMBER), text.str.fullmatch(COMMA_NUMBER)
    needs_point, needs_comma = (is_point & ~is_comma).any(), (is_comma & ~is_point).any()
    return None if needs_point == needs_comma else "." if needs_point else ","


def _implies_comma(text: pd.Series, delimiter: str) -> bool:
    """26.500 among 770 is 26500, unless commas separate the columns and so are not decimal."""
    has_grouping = text.str.fullmatch(r"-?\d+\.\d\d0").any() and text.str.fullmatch(r"\d{3}").any()
    return delimiter != "," if has_grouping else delimiter == ";" and text.str.contains(",").any()


def _check_ambiguity(text: pd.Series, delimiter: str) -> str:
    """Reject 1,234. Return a warning if 1.234 could plausibly be 1234, or else ""."""
    ambiguous = text[text.str.fullmatch(_AMBIGUOUS)].sort_values(key=lambda s: ~s.str.contains(","))
    for line_number, cell in ambiguous.head(1).items():
        cause = (
            f"{text.index.name or 'Row'} {line_number} has “{cell}”, which could be "
            f"{re.sub('[.,]', '', cell)} or {cell.replace(',', '.')}."
        )
        if "," in cell:
            raise InvalidInputError(f"{cause} Use decimal points and no thousands separators.")
        if delimiter == ";" or text.str.fullmatch(r"\d{3}").any():
            return f"{cause} It was read as {cell}: remove any thousands separators."
    return ""


def _normalize_numbers(text: pd.Series, decimal: str | None) -> pd.Series:
    """Rewrite numbers with a decimal point and no grouping. `decimal` resolves 1,234 and 1.234."""
    is_point, is_comma = text.str.fullmatch(POINT_NUMBER), text.str.fullmatch(COMMA_NUMBER)
    from_point = text.str.replace(r"[, ']", "", regex=True)
    from_comma = text.str.replace(r"[. ']", "", regex=True).str.replace(",", ".")
    return text.mask(is_point, from_point).mask(
        is_comma & (~is_point | (decimal == ",")), from_comma
    )
