import re
from pathlib import Path

import pytest

from itss.experiments.settings import SETTING_SPECS
from itss.export.link_format import decode_query

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
TEXTS = {name: path.read_text("utf-8") for name, path in PAGES.items()}


@pytest.mark.parametrize("name", sorted(name for name in TEXTS if "```python" in TEXTS[name]))
def test_python_examples_run(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec("\n".join(re.findall(r"```python\n(.*?)```", TEXTS[name], re.DOTALL)), {})


@pytest.mark.parametrize("name", sorted(PAGES))
def test_relative_links_resolve(name):
    targets = re.findall(r"\]\((?!http)([^)#]+)", TEXTS[name])
    assert [each for each in targets if not (PAGES[name].parent / each).exists()] == []


def test_app_links_have_valid_settings():
    pairs = re.findall(r"`/\w*\?(?!lesson)(\w+)=(\w+)", "".join(TEXTS.values()))
    assert pairs
    for name, value in pairs:
        assert name in SETTING_SPECS
        assert decode_query({name: value})[1] == []
