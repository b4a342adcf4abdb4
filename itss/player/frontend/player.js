// The entry point. The player holds the payload and the UI state, and redraws when either changes.
import { readTheme } from "./canvas.js";
import { drawCurve, drawMatrix, findRowInMatrix } from "./charts.js";
import { computePartition } from "./equations.js";
import { addPlotListeners, handleKeyDown } from "./input.js";
import { renderLegend } from "./legend.js";
import { MessageQueue } from "./message_queue.js";
import { decodePoints, interpolateFrame } from "./payload.js";
import { drawPlot } from "./plot.js";
import { exportPng } from "./png_export.js";
import { Timeline } from "./timeline.js";
import { BrushTool, HandleTool } from "./tools.js";
import { positionTooltip, renderTooltip } from "./tooltip.js";
import { Viewport } from "./viewport.js";

class Player {
  viewport = new Viewport();
  timeline = new Timeline();
  messageQueue = new MessageQueue();
  options = { heatmapClass: -1, matrix: "u" };
  layers = { fcm_center: false, misclassified: false }; // visibility, by marker and checkbox name
  highlightedRow = null; // index of the point under the pointer
  previousCenters = null; // final centers of the previous payload

  constructor(root) {
    this.root = root;
    const references = [...root.querySelectorAll("[data-ref]")];
    this.elements = Object.fromEntries(references.map((node) => [node.dataset.ref, node]));
    const { elements, viewport, timeline } = this;
    this.actions = {
      seekStart: () => timeline.seekFrame(0),
      stepBackward: () => timeline.stepFrames(-1),
      togglePlayback: () => timeline.togglePlayback(),
      stepForward: () => timeline.stepFrames(1),
      seekEnd: () => timeline.seekFrame(timeline.lastIndex),
      zoomIn: () => viewport.zoomView(1.4),
      zoomOut: () => viewport.zoomView(1 / 1.4),
      resetView: () => viewport.setUserView(null),
      exportPng: () => exportPng(this, elements.panelGrid, elements.caption.textContent),
    };
    this.addListeners();
    this.resizeObserver = new ResizeObserver(() => this.payload && this.updateStyles());
    this.resizeObserver.observe(elements.panelGrid);
  }

  addListeners() {
    const { root, elements, timeline, options, layers } = this;
    root.onclick = ({ target }) => {
      this.actions[target.closest("[data-action]")?.dataset.action]?.();
      this.requestRedraw();
    };
    root.onkeydown = (event) => {
      if (handleKeyDown(event, this)) event.preventDefault();
      this.requestRedraw();
    };
    root.oninput = ({ target }) => {
      if (target === elements.scrubber) timeline.seekFrame(Number(target.value));
      else if (target === elements.speedSelect) timeline.speed = Number(target.value);
      else {
        options.heatmapClass = Number(elements.classSelect.value);
        options.matrix = elements.matrixSelect.value;
        for (const name of Object.keys(layers)) layers[name] = elements[name].checked;
        this.updateStyles();
      }
      this.requestRedraw();
    };
    elements.matrix.onpointermove = (event) => {
      this.highlightRow(findRowInMatrix(elements.matrix, this, event.offsetX), 0, event);
    };
    elements.matrix.onpointerleave = () => this.highlightRow(null);
    elements.matrix.onclick = () => this.selectHighlightedRow();
  }

  loadData({ payload, reserved_height_rem: reservedHeightRem, ack_count: ackCount }) {
    const { payload: previous, elements, viewport, timeline, messageQueue } = this;
    const isReset = payload.reset_key !== previous?.reset_key;
    const isNewRun = payload.digest !== previous?.digest;
    this.payload = payload;
    this.root.style.setProperty("--reserved-height", `${reservedHeightRem}rem`);
    if (payload.points.key !== previous?.points.key) {
      this.points = decodePoints(payload.points);
      this.highlightedRow = null;
    }
    if (isReset) {
      this.previousCenters = this.tool = viewport.userView = null;
      if (payload.brush) this.tool = new BrushTool(this);
      else if (payload.has_drag_handles) this.tool = new HandleTool(this);
      for (const name of payload.visible_layers) elements[name].checked = this.layers[name] = true;
    } else if (isNewRun && payload.panels.length === 1 && !this.tool?.activeHandle) {
      const finalCenters = previous.panels[0].frames.at(-1).v;
      this.previousCenters = payload.timeline.is_iterations ? finalCenters : null;
    }
    if (isReset || isNewRun) {
      viewport.updateBounds(payload, this.points);
      timeline.loadDurations(payload.timeline, isReset);
      this.renderControls();
    }
    if (ackCount !== this.ackCount) messageQueue.sendNextMessage();
    this.ackCount = ackCount;
    // Seek to an iteration entered below the player, but not to an echo of the player's report.
    const iteration = payload.inspection?.iteration;
    const knownIterations = [undefined, previous?.inspection?.iteration, this.reportedIteration];
    if (!isNewRun && messageQueue.isIdle && !knownIterations.includes(iteration)) {
      timeline.seekFrame(iteration);
    }
    this.reportedIteration = iteration;
    this.updateStyles();
  }

  renderControls() {
    const { root, elements, payload, options, timeline } = this;
    const { panelGrid, classSelect } = elements;
    Object.assign(root.dataset, { layout: payload.layout, panels: payload.panels.length });
    panelGrid.setAttribute("aria-label", payload.description);
    elements.scrubber.max = timeline.lastIndex;
    elements.curveTitle.textContent = payload.curve?.title ?? "";
    elements.note.textContent = payload.note;
    const canBeScored = payload.legend.some(([marker]) => marker === "misclassified");
    elements.misclassified.parentElement.hidden = !canBeScored;

    const classIndices = payload.panels[0].frames.at(-1).class_indices;
    const choices = classIndices.map((i) => new Option(payload.class_styles[i].name, i));
    classSelect.replaceChildren(classSelect.options[0], ...choices);
    if (!classIndices.includes(options.heatmapClass)) options.heatmapClass = -1;
    classSelect.value = options.heatmapClass;

    while (panelGrid.children.length > payload.panels.length) panelGrid.lastElementChild.remove();
    payload.panels.forEach(({ title, note }, i) => {
      if (!panelGrid.children[i]) {
        panelGrid.append(elements.panelTemplate.content.cloneNode(true));
        addPlotListeners(panelGrid.children[i].querySelector("canvas"), i, this);
      }
      panelGrid.children[i].querySelector(".title").textContent = title;
      panelGrid.children[i].querySelector(".note").textContent = note;
    });
  }

  updateStyles() {
    // A detached element has no computed style. Attaching it triggers the resize observer.
    if (!this.root.isConnected) return;
    this.theme = readTheme(this.root);
    const { elements, payload, options } = this;
    elements.matrixLegend.textContent = payload.strings.matrix_legend[options.matrix];
    renderLegend(elements.legend, this);
    this.requestRedraw();
  }

  highlightRow(row, panelIndex, event) {
    if (row !== this.highlightedRow || this.tool || row === null) this.requestRedraw();
    Object.assign(this, { highlightedRow: row, highlightedPanel: panelIndex });
    renderTooltip(this.elements.tooltip, this);
    if (row !== null) positionTooltip(this.elements.tooltip, this.root, event);
  }

  selectHighlightedRow() {
    const { payload, points, timeline, messageQueue, highlightedRow } = this;
    if (!payload.has_drag_handles || highlightedRow === null) return;
    const { rowCount, assignments } = this.scenes[0].partition;
    if (highlightedRow >= rowCount) return;
    timeline.pausePlayback();
    const [row, cluster] = [points.rowNumbers[highlightedRow], assignments[highlightedRow]];
    messageQueue.replaceMessage("select", { row, cluster, iteration: timeline.frameIndex });
  }

  requestRedraw() {
    this.animationRequest ??= requestAnimationFrame((timeMs) => {
      this.animationRequest = null;
      if (!this.root.isConnected || !this.theme) return;
      // A background tab gets no animation frames: the cap stops playback from skipping ahead.
      const elapsedMs = this.lastTimeMs ? Math.min(timeMs - this.lastTimeMs, 100) : 0;
      this.timeline.advancePosition(elapsedMs / 1000);
      this.lastTimeMs = this.timeline.isAnimating ? timeMs : null;
      this.drawFrame();
      if (this.timeline.isAnimating) this.requestRedraw();
    });
  }

  drawFrame() {
    const { root, elements, payload, timeline } = this;
    const { frameIndex } = timeline;
    const position = timeline.prefersReducedMotion ? frameIndex : timeline.position;
    this.scenes = payload.panels.map((panel) => {
      const frame = interpolateFrame(panel, position);
      const styles = frame.class_indices.map((index) => payload.class_styles[index]);
      const partition = computePartition(this.points, frame);
      // A row is ringed if its color is not that of its class, as in Python's `Run.is_mistake`.
      const { labels } = this.points;
      const isMisclassified = (row) =>
        labels[row] >= 0 && frame.class_indices[partition.assignments[row]] !== labels[row];
      return { panel, frame, styles, partition, isMisclassified };
    });
    elements.panelGrid.querySelectorAll("canvas").forEach((canvas, i) => {
      drawPlot(canvas, this.scenes[i], this);
    });
    if (elements.matrix.clientHeight) drawMatrix(elements.matrix, this.scenes[0], this);
    if (elements.curve.clientHeight) drawCurve(elements.curve, this);
    renderTooltip(elements.tooltip, this);

    const caption = payload.timeline.captions[frameIndex] ?? "";
    if (elements.caption.textContent !== caption) elements.caption.textContent = caption;
    elements.scrubber.value = frameIndex;
    elements.scrubber.setAttribute("aria-valuetext", caption);
    elements.playButton.setAttribute("aria-label", timeline.isPlaying ? "Pause" : "Play");
    Object.assign(root.dataset, { iteration: frameIndex, run: payload.digest });

    // The equations below the player show the iteration at which the timeline stops.
    if (payload.inspection && !timeline.isAnimating && frameIndex !== this.reportedIteration) {
      this.reportedIteration = frameIndex;
      this.messageQueue.replaceMessage("select", { iteration: frameIndex });
    }
  }

  releaseResources() {
    cancelAnimationFrame(this.animationRequest);
    clearTimeout(this.messageQueue.ackTimer);
    this.resizeObserver.disconnect();
  }
}

// Streamlit calls this on every change of data or theme. The replay page calls it once.
export default function mountPlayer({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".player");
  root.player ??= new Player(root);
  root.player.messageQueue.sendMessage = setTriggerValue?.bind(null, "message");
  root.player.loadData(data);
  return () => {
    root.player?.releaseResources();
    root.player = null;
  };
}
