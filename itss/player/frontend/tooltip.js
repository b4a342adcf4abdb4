// The highlighted row's values. Names come from uploaded files, so they are set as text, not HTML.
import { createElement } from "./canvas.js";
import { formatNumber } from "./numbers.js";
import { getPoint } from "./payload.js";

const STEPS_PER_PIXEL = 100; // fine enough to show a measurement as it was typed

function createTableRow(texts, cellTag = "td") {
  const cells = texts.map((textContent) => createElement(cellTag, { textContent }));
  return createElement("tr", {}, cells);
}

export function renderTooltip(tooltip, player) {
  const { payload, points, viewport, highlightedRow: row } = player;
  tooltip.hidden = row === null;
  if (row === null) return;
  const { frame, partition, styles } = player.scenes[player.highlightedPanel];
  const { strings } = payload;
  const rowKind = strings.row_kinds[(row >= points.targetCount) + (row >= partition.rowCount)];
  const label = points.labels[row];
  const className = payload.class_styles[label]?.name ?? strings.special_labels[label];
  tooltip.querySelector("b").textContent = `${rowKind} ${points.rowNumbers[row]} · ${className}`;
  const coordinates = getPoint(points, row, [0, 0]).map((value, axis) => {
    const { name, origin, unit } = payload.axes[axis];
    const step = (viewport.unitsPerPixel * unit) / STEPS_PER_PIXEL;
    return `${name} = ${formatNumber(origin + unit * value, step)}`;
  });
  const isShifted = row >= points.targetCount && frame.source_offset.some(Boolean);
  if (isShifted) coordinates.push(strings.tooltip_offset);
  tooltip.querySelector("p").textContent = coordinates.join("\n");

  const offset = row * partition.clusterCount;
  const tableRows = styles
    .map(({ name }, i) => ({ name, u: partition.u[offset + i], t: partition.t[offset + i] }))
    .sort((a, b) => b.u - a.u)
    .slice(0, row < partition.rowCount ? 6 : 0)
    .map(({ name, u, t }) => createTableRow([name, u.toFixed(3), t.toPrecision(2)]));
  if (tableRows.length) tableRows.unshift(createTableRow(strings.tooltip_columns, "th"));
  tooltip.querySelector("table").replaceChildren(...tableRows);
}

export function positionTooltip(tooltip, root, { clientX, clientY }) {
  const rect = root.getBoundingClientRect();
  const computeOffset = (pointer, size, limit) =>
    `${Math.max(pointer + 14 + size > limit ? pointer - 14 - size : pointer + 14, 0)}px`;
  tooltip.style.left = computeOffset(clientX - rect.left, tooltip.offsetWidth, rect.width);
  tooltip.style.top = computeOffset(clientY - rect.top, tooltip.offsetHeight, rect.height);
}
