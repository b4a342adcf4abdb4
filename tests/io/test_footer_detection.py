"""Summary rows and notes below the data, in text files and in sheets."""

import pandas as pd
import pytest

from itss.io import read_file
from tests.io.helpers import list_skipped_lines, make_workbook_from_rows

ROWS = [["id", "x", "y", "kind"]] + [
    [f"Site 2 plot {i}", i + 0.5, i + 1.5, "ab"[i % 2]] for i in range(8)
]
SUMMARY = "summary row"
FOOTERS = {
    "mean and SD": ([[], ["Mean", 4, 5, None], ["SD", 2.4, 2.4, None]], [SUMMARY, SUMMARY]),
    "total and count": ([["Total", 32, 40, None], ["Count", 8, 8, None]], [SUMMARY, SUMMARY]),
    "extremes": ([["Min", 0.5, 1.5, None], ["Max", 7.5, 8.5, None]], [SUMMARY, SUMMARY]),
    "short total": ([["Total:", 32, 40]], [SUMMARY]),
    "unlabeled sums": ([[None, 32, 40, None]], [SUMMARY]),
    "sums in any language": ([["Итого", 32, 40, None], [], ["Иванов"]], [SUMMARY, "note"]),
    "mean in any language": ([["Promedio", 4, 5, "-"]], [SUMMARY]),
    "mean and other statistics": ([["Media", 4, 5, None], ["Q1", 2, 3, None]], [SUMMARY, SUMMARY]),
    "sums and means": ([["합계", 32, 40, None], ["평균", 4, 5, None]], [SUMMARY, SUMMARY]),
    "unlabeled means": ([[], [None, 4, 5, None], [None, 2.4, 2.4, None]], [SUMMARY, SUMMARY]),
    "group means": ([[], ["Mean a", 3.5, 4.5, None], ["Mean b", 4.5, 5.5, None]], [SUMMARY] * 2),
    "citation": ([[], ["Source: Smith", 2019, "Table 2", "p. 4"]], [SUMMARY]),
    "notes": ([[], ["Measured in May"], ["Source: Smith", " Jones"]], ["note", "note"]),
    "note without a gap": ([["* estimated", None, None, None]], ["note"]),
}
DATA_ROWS = {
    "unmeasured": [["Site 2 plot 91", None, None, None], ["Site 2 plot 92", None, None, None]],
    "unmeasured after a gap": [[], ["Site 2 plot 91", None, None, None]],
    "unmeasured with a name": [["Jan van Dijk", None, None, None]],
    "unlabeled after a gap": [[], [None, 3.5, 4.5, None]],
    "not detected": [["extra", "n.d.", "n.d.", "a"]],
    "class named mean": [[None, 3.5, 4.5, "a"], [None, 3.5, 4.5, "mean"]],
    "named Max": [["Max", 3.5, 4.5, "a"]],
    "equal to the means": [["Site 2 plot 8", 4, 5, "a"]],
    "name with a colon": [["Alien: Covenant", 3.5, 4.5, None]],
    "name like standard": [["Stanley", 3.5, 4.5, None]],
    "last class named average": [["average", 3.5, 4.5, "a"], ["average", 1.5, 2.5, "b"]],
    "group after a subtotal": [[], ["Mean", 4, 5, None], *([f"B{i}", 1, 2, "c"] for i in range(4))],
    "outlier": [["far", 320, 400, "a"]],
}


def encode_csv(rows):
    lines = (",".join("" if cell is None else str(cell) for cell in row) for row in rows)
    return "\n".join(lines).encode()


@pytest.mark.parametrize("encode", [encode_csv, make_workbook_from_rows])
@pytest.mark.parametrize(("footer", "reasons"), FOOTERS.values(), ids=FOOTERS)
def test_find_footer_skips_and_lists_footer(encode, footer, reasons):
    result = read_file(encode(ROWS + footer), "data")
    assert result.table.to_numpy().tolist() == ROWS[1:]
    line_numbers = [i for i, row in enumerate(footer, len(ROWS) + 1) if row]
    assert list_skipped_lines(result) == list(zip(line_numbers, reasons, strict=True))


@pytest.mark.parametrize("encode", [encode_csv, make_workbook_from_rows])
@pytest.mark.parametrize("last_rows", DATA_ROWS.values(), ids=DATA_ROWS)
def test_find_footer_keeps_data_rows(encode, last_rows):
    result = read_file(encode(ROWS + last_rows), "data")
    assert len(result.cells) == 8 + sum(map(bool, last_rows))
    assert not result.skipped_lines


def test_find_footer_keeps_recurring_class_named_like_summary():
    rows = [["x", "grade"], [1.5, "average"], [2.5, "good"], [3.5, "average"], [4.5, "average"]]
    assert len(read_file(encode_csv(rows), "data").table) == 4


def test_find_footer_keeps_coincidental_sums_in_tiny_table():
    assert len(read_file(b"name,x,y\na,1,2\nb,3,4\nc,4,6\n", "data").table) == 3


@pytest.mark.parametrize("aggregate", ["sum", "mean"])
def test_subtotals_are_left_out_and_class_named_like_total_is_kept(aggregate):
    table = pd.DataFrame({"kind": ["oak"] * 6 + ["elm"] * 6 + ["sumac"] * 6})
    table = table.assign(x=table.index**2 + 0.5, y=table.index * 7 % 5 + 1.25)
    lines = ["kind,x,y"]
    for name, group in [*table.groupby("kind", sort=False), ("Grand", table)]:
        lines += [] if name == "Grand" else group.to_csv(index=False).splitlines()[1:]
        lines.append("{} Total,{},{}".format(name, *group[["x", "y"]].agg(aggregate)))
    result = read_file("\n".join(lines).encode(), "trees.csv")
    assert result.table.to_dict("list") == table.to_dict("list")
    assert [line.line_number for line in result.skipped_lines] == [8, 15, 22, 23]
