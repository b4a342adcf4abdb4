"""Parse Orange's three header lines: the names, the types and the flags of the columns."""

import re

from itss.io.layout import Layout, Row

_TYPE = re.compile(r"c|continuous|d|discrete|s|string|text|t|time|")
_FLAGS = re.compile(r"((c|class|m|meta|i|ignore|w|weight|\S+=.*)( +|$))*")


def parse_orange_header(rows: list[Row]) -> Layout | None:
    """Return the layout that the first rows declare, or None if they are not Orange's header."""
    header = [row for row in rows[:3] if row.line_number <= 3]
    if not 2 <= len(header) < len(rows) or header[1].line_number != 2:
        return None
    names = header[0].cells
    types = ["d" if " " in cell else cell for cell in header[1].cells]  # a list of the values
    flags = (header[2].cells if header[2:] else []) + [""] * len(names)
    is_typed = all(map(_TYPE.fullmatch, types)) and any(map(_TYPE.fullmatch, header[1].cells))
    if not (is_typed and len(types) == len(names) > 1 and all(map(_FLAGS.fullmatch, flags))):
        return None
    roles = [{flag[0] for flag in cell.split() if "=" not in flag} for cell in flags[: len(names)]]
    return Layout(
        names,
        first_data_line=4,
        preamble=[(row, "column declarations") for row in header[1:]],
        numeric_columns=[i for i, name in enumerate(types) if name[:1] == "c"],
        categorical_columns=tuple(
            i for i, name in enumerate(types) if name[:1] == "d" or "i" in roles[i]
        ),
        label_column=next((i for i, role in enumerate(roles) if "c" in role), None),
    )
