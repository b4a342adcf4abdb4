"""The Draw tab: painting and erasing points."""

from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

from itss.cluster.domains import NO_LABEL
from itss.datasets.dataset import NOISE
from itss.datasets.drawing import Drawing
from itss.exceptions import InvalidInputError
from itss.experiments.run import list_class_names
from itss.player.payload import (
    NEUTRAL_STYLE,
    PlayerOptions,
    build_class_style,
    build_preview_payload,
)
from itss.player.schema import BrushCursor
from itss.ui.messages import escape_markdown, render_error
from itss.ui.player_component import render_player
from itss.ui.session import Brush, Session, get_session
from itss.ui.views.data.preview import render_heading
from itss.ui.widgets import render_widget

SPECIAL_LABELS = {NO_LABEL: "No label", NOISE: "Noise"}
BRUSH_RADII = {"Fine": 0.01, "Small": 0.035, "Medium": 0.07, "Large": 0.14}  # of Drawing.extent


def render_draw_tab(session: Session) -> None:
    drawing = session.user_data.drawing
    left, right = st.columns([1, 3], gap="medium")
    with left:
        _render_brush(session, dict(enumerate(drawing.class_names)) | SPECIAL_LABELS)
        with st.container(horizontal=True, gap="xsmall"):
            _render_buttons(session, drawing)
        st.caption(
            "Drag to paint, and hold Shift to move the view. With the keyboard, the arrows move "
            "the view and Enter paints in its middle."
        )
    with right:
        render_heading(drawing.dataset, "drawn")
        cursor = _build_cursor(drawing, session.brush)
        options = PlayerOptions(view_bounds=drawing.bounds.tolist(), brush=cursor)
        payload = build_preview_payload(drawing.dataset, session.settings, options)
        render_player(payload, "drawing_canvas", 14, stroke=_handle_stroke)
        # Below the canvas, so that a message never moves it during a stroke.
        if message := session.drawing_error:
            session.drawing_error = ""
            render_error(message)
        if drawing.dataset.notes:
            st.caption(escape_markdown(" ".join(drawing.dataset.notes)))


def _apply_edit(edit: Callable[[Drawing], Drawing]) -> None:
    session = get_session()
    try:
        session.set_drawing(edit(session.user_data.drawing))
    except InvalidInputError as error:
        session.drawing_error = str(error)


def _handle_stroke(stroke: list[list[float]]) -> None:
    points, (tool, domain, label, size) = np.array(stroke, dtype=float), get_session().brush
    is_source = domain == "Source"
    if tool == "Erase":
        _apply_edit(lambda old: old.erase_stroke(points, BRUSH_RADII[size] * old.extent, is_source))
    else:
        _apply_edit(lambda old: old.paint_stroke(points, label, is_source))


def _render_brush(session: Session, names: dict[int, str]) -> None:
    def render_field(widget: Any, title: str, name: str, options: Any, **kwargs: Any) -> None:
        def set_field(value: Any) -> None:
            session.brush = session.brush._replace(**{name: value})

        args = title, f"brush_{name}", getattr(session.brush, name), set_field
        render_widget(widget, *args, options=options, required=True, wrap=True, **kwargs)

    if session.brush.label not in names:
        session.brush = session.brush._replace(label=0)
    render_field(st.segmented_control, "Tool", "tool", ["Paint", "Erase"])
    render_field(st.segmented_control, "Set", "domain", ["Target", "Source"])
    titles = {label: escape_markdown(name) for label, name in names.items()}
    disabled = session.brush.tool == "Erase"
    render_field(st.pills, "Class", "label", names, format_func=titles.get, disabled=disabled)
    render_field(st.segmented_control, "Size", "size", BRUSH_RADII)


def _render_buttons(session: Session, drawing: Drawing) -> None:
    def render_button(label: str, key: str, icon: str, edit: Any, disabled: bool = False) -> None:
        options: dict[str, Any] = {"icon": f":material/{icon}:", "disabled": disabled}
        st.button(label, f"drawing_{key}", on_click=_apply_edit, args=(edit,), **options)

    def copy_dataset(old: Drawing) -> Drawing:
        return old.push_edit(Drawing.from_dataset(session.dataset))

    render_button("Undo", "undo", "undo", Drawing.undo_edit, not drawing.history)
    is_empty = not len(drawing.points)
    render_button("Clear", "clear", "delete", lambda old: old.push_edit(Drawing()), is_empty)
    if session.settings.data != "drawn":
        label = f"Start from “{escape_markdown(session.dataset.name)}”"
        render_button(label, "copy", "content_copy", copy_dataset)


def _build_cursor(drawing: Drawing, brush: Brush) -> BrushCursor:
    """Return how the player draws a stroke until the next payload arrives."""
    style, marker = NEUTRAL_STYLE, "unlabeled"
    if brush.label >= 0:
        name = drawing.class_names[brush.label]
        letter_indices = {name: index for index, name in list_class_names(drawing.dataset, 0)}
        style, marker = build_class_style(letter_indices.get(name, brush.label), name), "labeled"
    marker = marker if brush.domain == "Source" else "target"
    radius = BRUSH_RADII[brush.size] * drawing.extent
    return BrushCursor(is_eraser=brush.tool == "Erase", radius=radius, marker=marker, style=style)
