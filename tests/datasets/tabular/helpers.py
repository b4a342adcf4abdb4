"""Table and dataset builders shared by the tests of itss.datasets.tabular."""

import io
from dataclasses import replace

from itss.datasets.tabular.builder import build_dataset
from itss.datasets.tabular.column_roles import infer_roles
from itss.datasets.tabular.merge import merge_tables
from itss.io import read_table
from tests.fixtures.file_formats import make_example_table


def parse_table(text):
    """Parse CSV text in which each space is a line break."""
    return read_table(io.StringIO(text.replace(" ", "\n")))


def build_from_tables(*tables, **overrides):
    merged = merge_tables(*tables)
    return build_dataset(merged, replace(infer_roles(merged), **overrides), "test")


def make_point_table(n_rows=12, **columns):
    return make_example_table(n_rows)[["x", "y"]].assign(**columns)
