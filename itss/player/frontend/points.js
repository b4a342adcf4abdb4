// The data points. Each marker is rasterized once as a sprite and copied into a pixel buffer,
// because one path per point is too slow for smooth playback of thousands of points.
import { createElement, Painter, PixelBuffer } from "./canvas.js";
import { drawMarker } from "./markers.js";
import { clampValue } from "./numbers.js";
import { getPoint } from "./payload.js";

const SPRITE_RADIUS = 16; // CSS pixels; covers the largest marker
const pointBuffer = new PixelBuffer();
const spriteCache = new Map();

// A sprite lists (x, y, red, green, blue, alpha) for each pixel that is not transparent.
function getSprite(marker, theme, style, scale) {
  const key = JSON.stringify([marker, theme, style.color, style.badge, scale, devicePixelRatio]);
  if (!spriteCache.has(key)) {
    const canvas = createElement("canvas");
    const painter = new Painter(canvas, theme, 2 * SPRITE_RADIUS, 2 * SPRITE_RADIUS);
    drawMarker(painter, marker, [SPRITE_RADIUS, SPRITE_RADIUS], style, scale);
    const { data, width } = painter.context.getImageData(0, 0, canvas.width, canvas.height);
    const sprite = [];
    for (let i = 0; i < data.length / 4; i++) {
      const rgba = data.slice(4 * i, 4 * i + 4);
      if (rgba[3]) sprite.push(i % width, Math.floor(i / width), ...rgba);
    }
    spriteCache.set(key, Int32Array.from(sprite));
  }
  return spriteCache.get(key);
}

function compositeSprite(pixels, stride, sprite, left, top) {
  for (let i = 0; i < sprite.length; i += 6) {
    const offset = 4 * ((top + sprite[i + 1]) * stride + left + sprite[i]);
    const alpha = sprite[i + 5];
    const resultAlpha = alpha + (pixels[offset + 3] * (255 - alpha)) / 255;
    const weight = alpha / resultAlpha;
    pixels[offset] += (sprite[i + 2] - pixels[offset]) * weight;
    pixels[offset + 1] += (sprite[i + 3] - pixels[offset + 1]) * weight;
    pixels[offset + 2] += (sprite[i + 4] - pixels[offset + 2]) * weight;
    pixels[offset + 3] = resultAlpha;
  }
}

export function drawPoints(painter, { frame, partition, styles, isMisclassified }, player) {
  const { payload, points, viewport, theme, layers } = player;
  const { targetCount, labels } = points;
  const { left, top, width, height } = viewport.plotArea;
  const ratio = devicePixelRatio;
  const toBufferSize = (length) => Math.ceil((length + 2 * SPRITE_RADIUS) * ratio) + 2;
  const [stride, lineCount] = [width, height].map(toBufferSize);
  const pixels = pointBuffer.resetPixels(stride, lineCount);
  // Draws rows `start` to `end - 1`, skipping those for which `selectSprite` returns null.
  const drawRows = (start, end, selectSprite) => {
    for (let row = start; row < end; row++) {
      const sprite = selectSprite(row);
      const [x, y] = viewport.toScreen(getPoint(points, row, frame.source_offset));
      if (!sprite || x < left || y < top || x > left + width || y > top + height) continue;
      const [bufferX, bufferY] = [Math.round((x - left) * ratio), Math.round((y - top) * ratio)];
      compositeSprite(pixels, stride, sprite, bufferX, bufferY);
    }
  };
  // The marker size decreases as the point density increases.
  const computeScale = (pointCount) => {
    const spacing = Math.sqrt((width * height) / (pointCount + 1)) / 26 / theme.scale;
    return clampValue(Math.round(spacing * 10) / 10, 0.4, 1.1);
  };
  const scale = computeScale(points.count);

  const unlabeledSprite = getSprite("unlabeled", theme, {}, scale);
  drawRows(partition.rowCount, points.count, () => unlabeledSprite);

  // A preview has no clusters, so target rows are colored by their true class.
  const targetStyles = styles.length ? styles : payload.class_styles;
  const styleIndices = styles.length ? partition.assignments : labels;
  const targetSprites = targetStyles.map((style) => getSprite("target", theme, style, scale));
  const neutralSprite = getSprite("target", theme, payload.neutral_style, scale);
  // In a small panel, full-size squares would be confused with the centers.
  const maxScale = payload.panels.length > 3 ? 0.7 : Infinity;
  const labeledScale = Math.min(computeScale(3 * frame.labeled_count), maxScale);
  const squares = payload.class_styles.map((s) => getSprite("labeled", theme, s, labeledScale));
  const groups = [
    [0, targetCount, (row) => targetSprites[styleIndices[row]] ?? neutralSprite],
    [targetCount, partition.rowCount, (row) => squares[labels[row]]],
  ];
  // The smaller group is drawn last, so that the larger one does not occlude it.
  if (frame.labeled_count >= targetCount) groups.reverse();
  for (const group of groups) drawRows(...group);

  if (layers.misclassified && styles.length) {
    const ring = getSprite("misclassified", theme, {}, scale);
    drawRows(0, targetCount, (row) => (isMisclassified(row) ? ring : null));
  }
  const [bufferLeft, bufferTop] = [left - SPRITE_RADIUS, top - SPRITE_RADIUS];
  pointBuffer.drawPixels(painter, bufferLeft, bufferTop, stride / ratio, lineCount / ratio);
}
