"""The player's code avoids what Safari 16.0 lacks, according to MDN's compatibility data."""

import re

import pytest

from itss.export.replay_page import build_replay_page
from itss.player.bundle import CSS, JS
from itss.ui.storage import component

UNSUPPORTED_JS = [
    r"\.(reset|roundRect|createConicGradient|checkVisibility|showPopover|startViewTransition)\(",
    r"\b(OffscreenCanvas|requestIdleCallback|CompressionStream|adoptedStyleSheets|Iterator)\b",
    r"context\.(filter|letterSpacing|wordSpacing|fontKerning)\b",
    r"\.(groupBy|withResolvers|fromAsync|fromBase64|toBase64|isWellFormed|union|intersection)\(",
    r"\.(keys|values|entries)\(\)\.",  # iterator helpers
    r"\(\?<[=!]",  # lookbehind assertions
    r"\bstatic \{",
]
UNSUPPORTED_CSS = [
    r"&",
    r";[^{}]*\{",  # a nested rule, after a declaration
    r"\b(light-dark|color-mix)\(|\(from ",
    r"\d(r?lh|cap|rex|rch)\b",
    r"@(property|scope|starting-style)\b|@media[^{]*[<>]",
    r"(?<!-webkit-)\b(user-select|backdrop-filter|text-wrap|scrollbar-(width|color|gutter)):",
]


@pytest.mark.parametrize("pattern", UNSUPPORTED_JS)
def test_script_uses_no_api_that_safari_16_lacks(pattern):
    assert not re.search(pattern, JS + component.JS)


@pytest.mark.parametrize("pattern", UNSUPPORTED_CSS)
def test_styles_use_no_feature_that_safari_16_lacks(pattern):
    replay_styles = build_replay_page({"export_text": [""]}).partition("</style>")[0]
    assert CSS in replay_styles
    styles = replay_styles.partition("<style>")[2] + component.CSS
    assert not re.search(pattern, re.sub(r"/\*.*?\*/", "", styles))
