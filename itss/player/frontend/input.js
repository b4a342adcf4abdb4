// Pointer and keyboard input.
import { clampValue, computeDistance } from "./numbers.js";
import { getPoint } from "./payload.js";

const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function findNearestRow({ points, viewport }, { frame }, position) {
  const pointer = viewport.toData(position);
  let [nearestRow, minDistance] = [null, 12 * viewport.unitsPerPixel];
  for (let row = 0; row < points.count; row++) {
    const distance = computeDistance(getPoint(points, row, frame.source_offset), pointer);
    if (distance < minDistance) [nearestRow, minDistance] = [row, distance];
  }
  return nearestRow;
}

export function addPlotListeners(canvas, panelIndex, player) {
  const { viewport } = player;
  let drag = null;
  const getPosition = (event, rect = canvas.getBoundingClientRect()) => [
    event.clientX - rect.left,
    event.clientY - rect.top,
  ];
  const highlightNearestRow = (event) => {
    const panelState = player.scenes[panelIndex];
    const row = player.payload.brush
      ? null
      : findNearestRow(player, panelState, getPosition(event));
    player.highlightRow(row, panelIndex, event);
  };

  canvas.onpointerdown = (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    // The drag keeps this `rect`, so that a layout shift does not move the dragged handle.
    const rect = canvas.getBoundingClientRect();
    const position = getPosition(event, rect);
    const usesTool = !event.shiftKey && player.tool?.startDrag(position);
    drag = { position, rect, usesTool, hasMoved: false };
    player.requestRedraw();
  };
  canvas.onpointermove = (event) => {
    const position = getPosition(event, drag?.rect);
    if (!drag) {
      const cursor = player.payload.brush ? "crosshair" : "move";
      canvas.style.cursor = player.tool?.detectHit(position) ? cursor : "";
      return highlightNearestRow(event);
    }
    const [dx, dy] = [position[0] - drag.position[0], position[1] - drag.position[1]];
    if (!drag.hasMoved && Math.hypot(dx, dy) < 4) return;
    if (drag.usesTool) player.tool.updateDrag(position);
    else viewport.panView(dx, dy);
    Object.assign(drag, { position, hasMoved: true });
    player.highlightRow(null);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (drag && !drag.hasMoved && event.type === "pointerup") {
      highlightNearestRow(event);
      player.selectHighlightedRow();
    }
    player.tool?.endDrag();
    drag = null;
    player.requestRedraw();
  };
  canvas.onpointerleave = (event) => {
    if (player.payload.brush) player.tool.cursorPosition = null;
    if (event.pointerType !== "touch") player.highlightRow(null);
  };
  // A touch scrolls the page, unless it starts where the tool can drag.
  const preventScroll = (event) =>
    player.tool?.detectHit(getPosition(event.touches[0])) && event.preventDefault();
  canvas.addEventListener("touchstart", preventScroll, { passive: false });
  // The plot fills the window, so the wheel without a modifier key must still scroll the page.
  canvas.onwheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    viewport.zoomView(Math.exp(-clampValue(event.deltaY, -25, 25) / 100), getPosition(event));
    player.requestRedraw();
  };
}

// Returns whether the key was handled.
export function handleKeyDown(event, { tool, viewport, payload, root, actions }) {
  const { key, target } = event;
  const direction = ARROW_KEYS[key];
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select")) return false;
  if (direction && tool?.activeHandle) {
    const [x, y] = viewport.toScreen(tool.activeHandle.point);
    tool.updateDrag([x + 10 * direction[0], y + 10 * direction[1]]);
  } else if (direction && (event.shiftKey || payload.brush)) {
    viewport.panView(-20 * direction[0], -20 * direction[1]);
    if (payload.brush) tool.cursorPosition = viewport.screenCenter;
  } else if (key === "Enter" && payload.brush && !target.matches("button")) {
    tool.startDrag(viewport.screenCenter);
    tool.endDrag();
  } else if (key === "m" && tool?.activateNextHandle) {
    tool.activateNextHandle();
  } else if (key === "Escape") {
    tool?.endDrag();
  } else {
    if (key === " " && target.matches("button, summary, [type=checkbox]")) return false;
    // Each button lists its shortcuts in `data-keys`, separated by commas.
    const buttons = [...root.querySelectorAll("[data-keys]")];
    const button = buttons.find(({ dataset }) => dataset.keys.split(",").includes(key));
    if (!button) return false;
    actions[button.dataset.action]();
  }
  return true;
}
