// The two charts beside the plot: the matrix U or T, and the curve over the timeline.
import { Painter, PixelBuffer, parseHexColor } from "./canvas.js";
import { drawMarker } from "./markers.js";
import { clampValue, computeTicks } from "./numbers.js";

const LOG_SCALE_DECADES = 3;
const LABEL_STYLE = { fontScale: 0.85 };
const matrixBuffer = new PixelBuffer();

// Labeled source rows get a separate block with a minimum width, so that few rows stay visible.
function computeMatrixBlocks(canvas, { points: { targetCount }, theme }, { rowCount }) {
  const left = 20 * theme.scale;
  const width = Math.floor(canvas.clientWidth - left);
  const target = { firstRow: 0, rowCount: targetCount, left, width };
  if (rowCount === targetCount) return [target];
  const source = { firstRow: targetCount, rowCount: rowCount - targetCount };
  source.width = Math.floor(width * clampValue(1 - targetCount / rowCount, 0.2, 0.5));
  source.left = left + width - source.width;
  return [{ ...target, width: width - source.width - 6 }, source];
}

// Returns the index of the data row whose matrix column is at `x`, or null.
export function findRowInMatrix(canvas, player, x) {
  for (const block of computeMatrixBlocks(canvas, player, player.scenes[0].partition)) {
    const ratio = (x - block.left) / block.width;
    if (ratio >= 0 && ratio < 1) return block.firstRow + Math.floor(ratio * block.rowCount);
  }
  return null;
}

export function drawMatrix(canvas, { partition, styles }, player) {
  const { theme, options, payload, highlightedRow } = player;
  const { u, t, clusterCount } = partition;
  const painter = new Painter(canvas, theme);
  const { context } = painter;
  const height = canvas.clientHeight - 16 * theme.scale;
  const colors = styles.map((style) => parseHexColor(style.color));
  // Typicalities sum to 1 over all rows, so they use a log scale below each cluster's maximum.
  const maxT = new Float64Array(clusterCount);
  t.forEach((value, index) => {
    if (value > maxT[index % clusterCount]) maxT[index % clusterCount] = value;
  });
  const getOpacity =
    options.matrix === "u"
      ? (index) => u[index]
      : (index) => 1 + Math.log10(t[index] / maxT[index % clusterCount]) / LOG_SCALE_DECADES;
  context.imageSmoothingEnabled = false;

  computeMatrixBlocks(canvas, player, partition).forEach((block, blockIndex) => {
    const { firstRow, rowCount, left, width } = block;
    const columnCount = Math.max(Math.min(rowCount, width), 1);
    const pixels = matrixBuffer.resetPixels(columnCount, clusterCount);
    for (let column = 0; column < columnCount; column++) {
      const row = firstRow + Math.floor(((column + 0.5) / columnCount) * rowCount);
      for (let i = 0; i < clusterCount; i++) {
        const alpha = 255 * getOpacity(row * clusterCount + i);
        pixels.set([...colors[i], alpha], 4 * (i * columnCount + column));
      }
    }
    matrixBuffer.drawPixels(painter, left, 0, width, height);
    const label = payload.strings.matrix_blocks[blockIndex];
    painter.drawText(label, [left + width / 2, height + 9 * theme.scale], LABEL_STYLE);
    const highlightedColumn = highlightedRow === null ? -1 : highlightedRow - firstRow;
    if (highlightedColumn >= 0 && highlightedColumn < rowCount) {
      const cellWidth = width / rowCount;
      Object.assign(context, { strokeStyle: theme.foregroundColor, lineWidth: 1.5 });
      context.strokeRect(left + highlightedColumn * cellWidth - 1, 1, cellWidth + 2, height - 2);
    }
  });
  const cellHeight = height / clusterCount;
  const markerScale = Math.min(0.72, cellHeight / 24 / theme.scale);
  styles.forEach((style, i) => {
    drawMarker(painter, "center", [9 * theme.scale, (i + 0.5) * cellHeight], style, markerScale);
  });
}

export function drawCurve(canvas, { payload, theme, timeline }) {
  const painter = new Painter(canvas, theme);
  const { values, end_labels: endLabels } = payload.curve;
  const { position, frameIndex, lastIndex } = timeline;
  const definedValues = values.filter((value) => value !== null);
  const [min, max] = [Math.min(...definedValues), Math.max(...definedValues)];
  const padding = (max - min || Math.abs(max) || 1) * 0.08;
  const ticks = computeTicks(min - padding, max + padding, 4);
  painter.context.font = theme.getFont(400, LABEL_STYLE.fontScale);
  const left = Math.max(0, ...ticks.map(({ text }) => painter.context.measureText(text).width)) + 8;
  const [right, bottom] = [canvas.clientWidth - 6, canvas.clientHeight - 16 * theme.scale];
  const toX = (index) => left + (index / Math.max(lastIndex, 1)) * (right - left);
  const toY = (y) => bottom - ((y - min + padding) / (max - min + 2 * padding)) * (bottom - 6);
  const drawLabel = (text, x, y, textAlign) =>
    painter.drawText(text, [x, y], { ...LABEL_STYLE, textAlign });
  const getVertices = (end) =>
    values.flatMap((value, i) => (value === null || i > end ? [] : [[toX(i), toY(value)]]));

  for (const { value, text } of ticks) {
    painter.drawSegment([left, toY(value)], [right, toY(value)], { alpha: 0.12 });
    drawLabel(text, left - 6, toY(value), "right");
  }
  drawLabel(endLabels[0], left, bottom + 9 * theme.scale, "left");
  drawLabel(endLabels[1], right, bottom + 9 * theme.scale, "right");
  const color = theme.accentColor;
  painter.drawPolyline(getVertices(Infinity), { width: 1.5, alpha: 0.3 });
  painter.drawPolyline(getVertices(position), { color, width: 2.5 });
  painter.drawSegment([toX(position), 0], [toX(position), bottom], { color, alpha: 0.7 });
  if (values[frameIndex] !== null) {
    drawMarker(painter, "target", [toX(frameIndex), toY(values[frameIndex])], { color }, 1.2);
  }
}
