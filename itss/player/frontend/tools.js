// Drag tools other than panning: one moves a start or an x̂, and one paints or erases points.
// A `position` is in CSS pixels on the canvas, and a `point` is in data coordinates.
import { drawMarker } from "./markers.js";
import { computeDistance } from "./numbers.js";
import { interpolateValues } from "./payload.js";

// Subclasses implement detectHit, startDrag, updateDrag, endDrag and drawOverlay.
class DragTool {
  constructor(player) {
    this.player = player;
  }
}

export class HandleTool extends DragTool {
  activeHandle = null;

  // x̂ comes first, so that it takes precedence when a start coincides with it.
  get handles() {
    const { v, x_hat: xHat } = this.player.payload.panels[0].frames[0];
    return Object.entries({ representative: xHat, start: v }).flatMap(([kind, points]) =>
      points.map((point, index) => ({ kind, index, point, points })),
    );
  }

  detectHit(position) {
    const { viewport, theme } = this.player;
    const isHit = ({ point }) =>
      computeDistance(viewport.toScreen(point), position) < 12 * theme.scale;
    return this.handles.find(isHit);
  }

  startDrag(position) {
    this.activeHandle = this.detectHit(position) ?? null;
    return this.activeHandle !== null;
  }

  // The keyboard's equivalent of startDrag.
  activateNextHandle() {
    const { handles, activeHandle } = this;
    const isActive = ({ kind, index }) =>
      kind === activeHandle?.kind && index === activeHandle.index;
    this.activeHandle = handles[(handles.findIndex(isActive) + 1) % handles.length];
  }

  updateDrag(position) {
    const { viewport, timeline, messageQueue } = this.player;
    const { kind, index, points } = this.activeHandle;
    viewport.panView(0, 0); // fixes the view, as each new run during the drag changes the bounds
    const point = viewport.toData(position);
    this.activeHandle.point = point;
    timeline.seekFrame(timeline.lastIndex);
    const movedPoints = points.map((other, i) => (i === index ? point : other));
    messageQueue.replaceMessage("move_points", { kind, points: movedPoints });
  }

  endDrag() {
    this.activeHandle = null;
  }

  drawOverlay(painter, { styles }) {
    if (!this.activeHandle) return;
    const { kind, index, point } = this.activeHandle;
    const position = this.player.viewport.toScreen(point);
    drawMarker(painter, "highlight", position, {}, 1.9);
    drawMarker(painter, kind, position, styles[index], 1.1);
  }
}

const BRUSH_SPACING = 6; // CSS pixels between the points of a stroke

export class BrushTool extends DragTool {
  pendingPoints = []; // from finished strokes, but not yet in a payload
  strokePoints = [];
  cursorPosition = null;

  detectHit(position) {
    this.cursorPosition = position;
    return true;
  }

  startDrag(position) {
    this.addBrushPoint(position);
    return true;
  }

  // Constant spacing makes the point count independent of pointer speed, and erases without gaps.
  updateDrag(position) {
    this.cursorPosition = position;
    while (computeDistance(position, this.lastPosition) >= BRUSH_SPACING) {
      const weight = BRUSH_SPACING / computeDistance(position, this.lastPosition);
      this.addBrushPoint(interpolateValues(this.lastPosition, position, weight));
    }
  }

  addBrushPoint(position) {
    const { brush } = this.player.payload;
    this.lastPosition = position;
    const [x, y] = this.player.viewport.toData(position);
    const jitter = brush.is_eraser ? 0 : brush.radius * Math.sqrt(Math.random());
    const angle = 2 * Math.PI * Math.random();
    this.strokePoints.push([x + jitter * Math.cos(angle), y + jitter * Math.sin(angle)]);
  }

  endDrag() {
    const points = this.strokePoints.splice(0);
    if (points.length) this.player.messageQueue.enqueueMessage("stroke", points);
    this.pendingPoints.push(...points);
  }

  drawOverlay(painter) {
    const { context, theme } = painter;
    const { viewport, payload, messageQueue } = this.player;
    const { is_eraser: isEraser, radius, marker, style } = payload.brush;
    const drawDisk = ([x, y], alpha) => {
      context.beginPath();
      context.arc(x, y, radius / viewport.unitsPerPixel, 0, 2 * Math.PI);
      Object.assign(context, { fillStyle: theme.foregroundColor, globalAlpha: alpha });
      context.fill();
      context.globalAlpha = 1;
    };
    if (messageQueue.isIdle) this.pendingPoints = [];
    for (const point of [...this.pendingPoints, ...this.strokePoints]) {
      if (isEraser) drawDisk(viewport.toScreen(point), 0.04);
      else drawMarker(painter, marker, viewport.toScreen(point), style);
    }
    if (this.cursorPosition) drawDisk(this.cursorPosition, 0.12);
  }
}
