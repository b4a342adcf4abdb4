import ast
import re
import subprocess
import sys
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "itss"
# A layer may import only those after it.
LAYERS = [
    "cli",
    "ui",
    "lessons",
    "export",
    "player",
    "plotting",
    "experiments",
    "datasets",
    "io",
    "model_selection",
    "metrics",
    "cluster",
    "formatting",
    "progress",
    "paths",
    "exceptions",
]


def list_modules(path):
    """Return the source files of a directory, or else the module `path`.py."""
    return sorted(path.rglob("*.py")) if path.is_dir() else [path.with_suffix(".py")]


def find_imports(*paths):
    """Return the absolute dotted name of everything that these files import."""
    names = set()
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                package = ".".join(path.parent.relative_to(ROOT).parts)
                module = resolve_name("." * node.level + (node.module or ""), package)
                names |= {f"{module}.{alias.name}" for alias in node.names}
    return names


def get_top_level_names(names):
    return {name.split(".")[0] for name in names}


@pytest.mark.parametrize("layer", LAYERS)
def test_layer_imports_only_lower_layers(layer):
    imports = find_imports(*list_modules(PACKAGE / layer))
    imported_layers = {name.split(".")[1] for name in imports if name.startswith("itss.")}
    assert imported_layers <= set(LAYERS[LAYERS.index(layer) :])
    libraries = get_top_level_names(imports)
    assert ("streamlit" in libraries) == (layer == "ui")
    assert "plotly" not in libraries or layer in ("plotting", "ui")


def test_package_import_loads_neither_streamlit_nor_plotly():
    code = "import sys, itss; print(sorted({'streamlit', 'plotly'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_requirements_equal_imported_distributions():
    modules = get_top_level_names(find_imports(*list_modules(PACKAGE)))
    owners = packages_distributions()
    used = {owners[name][0] for name in modules - sys.stdlib_module_names - {"itss"}}
    listed = re.findall(r"^[\w-]+", (ROOT / "requirements.txt").read_text(), re.MULTILINE)
    assert {name.lower().replace("_", "-") for name in used} == set(listed)


def test_layers_cover_every_module():
    names = {path.relative_to(PACKAGE).parts[0] for path in list_modules(PACKAGE)}
    assert {name.removesuffix(".py") for name in names} == {"__init__", "__main__", *LAYERS}


@pytest.mark.parametrize("directory", ["benchmarks", "docs"])
def test_scripts_do_not_import_tests(directory):
    assert "tests" not in get_top_level_names(find_imports(*list_modules(ROOT / directory)))


def test_only_streamlit_compat_imports_streamlit_submodules():
    paths = set(list_modules(PACKAGE)) - {PACKAGE / "ui" / "streamlit_compat.py"}
    submodules = {
        name.split(".")[1] for name in find_imports(*paths) if name.startswith("streamlit.")
    }
    assert submodules <= {"typing"}
