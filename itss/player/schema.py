"""The JSON that the player draws. The scripts in frontend/ read these keys."""

from typing import Any, Literal, TypedDict

Point = list[float]


class ClassStyle(TypedDict):
    name: str
    badge: str
    color: str


class PackedPoints(TypedDict):
    """The arrays are little-endian bytes in base64, with the target's rows first."""

    key: str  # changes when the points do
    target_count: int
    xy: str  # float64
    labels: str  # int32
    row_numbers: str  # int32


class Frame(TypedDict):
    """All that the browser needs to evaluate eqs. 30 and 31. A list has one item per cluster."""

    v: list[Point]
    c: list[Point]
    r: list[float]
    unsampled_z: list[float]  # the part of Z in eq. 31 from the rows that are not plotted
    x_hat: list[Point]
    class_indices: list[int]  # for the colors, the letters and the rings alike
    alpha: float
    omega: float
    zero_distance: float
    labeled_count: int  # how many of the plotted source rows, from the first, are labeled
    source_offset: Point


class Panel(TypedDict):
    title: str
    note: str
    frames: list[Frame]


class Timeline(TypedDict):
    captions: list[str]
    durations_s: list[float]  # from each frame to the next
    initial_frame: int | None  # None plays from the first frame
    is_iterations: bool


class SideCurve(TypedDict):
    title: str
    values: list[float | None]
    end_labels: list[str]


class Inspection(TypedDict):
    """The row, cluster and iteration whose equations are shown."""

    row: int
    cluster: int
    iteration: int
    point: Point | None
    distance_terms: list[dict[str, Any]]  # the name, dash and color of each term of eq. 21


class BrushCursor(TypedDict):
    is_eraser: bool
    radius: float
    marker: str
    style: ClassStyle


class PlayerPayload(TypedDict):
    digest: str
    reset_key: str  # a new value resets the zoom and the timeline
    layout: Literal["full", "plain", "preview"]
    description: str
    export_text: list[str]  # for the PNG and the replay: the result, the data and the settings
    note: str
    points: PackedPoints
    axes: list[dict[str, Any]]
    class_styles: list[ClassStyle]
    neutral_style: ClassStyle
    panels: list[Panel]
    timeline: Timeline
    curve: SideCurve | None
    fcm_centers: list[Point]
    legend: list[tuple[str, str]]
    strings: dict[str, Any]
    visible_layers: list[str]
    has_drag_handles: bool
    inspection: Inspection | None
    view_bounds: list[Point] | None
    brush: BrushCursor | None
