// Draws one panel's plot, layer by layer.
import { computePlotArea, drawAxes } from "./axes.js";
import { Painter } from "./canvas.js";
import { drawBoundaries, drawHeatmap } from "./heatmap.js";
import { drawMarker } from "./markers.js";
import { computeDistance } from "./numbers.js";
import { getPoint } from "./payload.js";
import { drawPoints } from "./points.js";

export function drawPlot(canvas, panelState, player) {
  const { payload, viewport, theme, options, highlightedRow } = player;
  const { frame } = panelState;
  const hasAxisNames = payload.panels.length === 1;
  const area = computePlotArea(canvas, theme, hasAxisNames);
  if (area.width < 10 || area.height < 10) return;
  viewport.setPlotArea(area);
  const painter = new Painter(canvas, theme);
  drawAxes(painter, viewport, payload.axes, hasAxisNames);
  painter.context.beginPath();
  painter.context.rect(area.left, area.top, area.width, area.height);
  painter.context.clip();

  if (panelState.styles.length) {
    drawHeatmap(painter, viewport, panelState, frame.class_indices.indexOf(options.heatmapClass));
    drawBoundaries(painter, viewport, frame);
  }
  drawPoints(painter, panelState, player);
  if (payload.inspection?.point) drawDistanceTerms(painter, frame, player);
  drawCenters(painter, panelState, player, area.width < 450 ? 0.8 : 1);
  if (highlightedRow !== null) {
    const point = getPoint(player.points, highlightedRow, frame.source_offset);
    drawMarker(painter, "highlight", viewport.toScreen(point));
  }
  player.tool?.drawOverlay(painter, panelState);
}

function drawCenters(painter, { panel, frame, styles }, player, scale) {
  const { payload, viewport, theme, layers, timeline, previousCenters } = player;
  const toScreen = (point) => viewport.toScreen(point);
  const drawMarkers = (marker, points) => {
    for (const [i, point] of points.entries()) {
      drawMarker(painter, marker, toScreen(point), styles[i], scale);
    }
  };
  const elapsedFrames = [...panel.frames.slice(0, timeline.frameIndex + 1), frame];
  styles.forEach(({ color }, i) => {
    const trajectory = elapsedFrames.map(({ v }) => toScreen(v[i]));
    const outline = { color: theme.backgroundColor, width: 4.5 * theme.scale, alpha: 0.7 };
    painter.drawPolyline(trajectory, outline);
    painter.drawPolyline(trajectory, { color, width: 2.5 * theme.scale });
    painter.drawSegment(toScreen(frame.v[i]), toScreen(frame.c[i]), { alpha: 0.8 });
  });
  const [dx, dy] = frame.source_offset;
  if (dx || dy) {
    for (const [x, y] of frame.x_hat) {
      drawArrow(painter, toScreen([x - dx, y - dy]), toScreen([x, y]));
    }
  }
  if (previousCenters) drawMarkers("previous_center", previousCenters);
  if (layers.fcm_center) drawMarkers("fcm_center", payload.fcm_centers);
  if (payload.timeline.is_iterations) drawMarkers("start", panel.frames[0].v);
  drawMarkers("representative", frame.x_hat);
  drawMarkers("pulled_center", frame.c);
  drawMarkers("center", frame.v);
}

function drawArrow(painter, start, end) {
  const angle = Math.atan2(end[1] - start[1], end[0] - start[0]);
  const moveBack = ([x, y], distance, rotation = 0) => [
    x - distance * Math.cos(angle + rotation),
    y - distance * Math.sin(angle + rotation),
  ];
  const tip = moveBack(end, Math.min(12, computeDistance(end, start) / 2));
  const lineStyle = { width: 1.6, alpha: 0.85 };
  painter.drawSegment(start, tip, lineStyle);
  painter.drawPolyline([moveBack(tip, 8, 0.5), tip, moveBack(tip, 8, -0.5)], lineStyle);
}

// The three sides of the triangle x, v, x̂ are the three terms of eq. 21.
function drawDistanceTerms(painter, frame, { payload, viewport, theme }) {
  const { point, cluster, distance_terms: terms } = payload.inspection;
  const vertices = [point, frame.v[cluster], frame.x_hat[cluster]];
  const [x, v, xHat] = vertices.map((vertex) => vertex && viewport.toScreen(vertex));
  const sides = [
    [x, v, xHat ?? [x[0], Infinity]],
    [x, xHat, v],
    [v, xHat, x],
  ].slice(0, xHat ? 3 : 1);
  sides.forEach(([start, end], i) => {
    painter.drawSegment(start, end, { color: theme.backgroundColor, width: 6, alpha: 0.8 });
    painter.drawSegment(start, end, { color: terms[i].color, width: 3, dash: terms[i].dash });
  });
  const labelStyle = { fontWeight: 700, strokeStyle: theme.backgroundColor, lineWidth: 4 };
  sides.forEach(([start, end, opposite], i) => {
    const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
    const length = Math.hypot(dx, dy);
    if (length < 50) return;
    // Labels go outside the triangle, which may be too narrow to contain them.
    const isLeft = dx * (opposite[1] - start[1]) > dy * (opposite[0] - start[0]);
    const outward = ((isLeft ? 1 : -1) * theme.scale) / length;
    const anchor = [start[0] + dx / 2 + 26 * outward * dy, start[1] + dy / 2 - 13 * outward * dx];
    painter.drawText(terms[i].name, anchor, { ...labelStyle, fillStyle: terms[i].color });
  });
  drawMarker(painter, "highlight", x);
}
