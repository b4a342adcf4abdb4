// The membership heatmap and the boundaries between clusters.
import { PixelBuffer, parseHexColor } from "./canvas.js";
import { computeInverseDistances } from "./equations.js";

const CELL_SIZE = 4; // CSS pixels; memberships are smooth, so the browser's upscaling suffices
export const HEATMAP_OPACITY = { all: 0.5, one: 0.8 };
const heatmapBuffer = new PixelBuffer();

// `selectedCluster` is a cluster index, or -1 to blend all clusters.
export function drawHeatmap(painter, viewport, { frame, styles }, selectedCluster) {
  const { left, top, width, height } = viewport.plotArea;
  const [columnCount, rowCount] = [Math.ceil(width / CELL_SIZE), Math.ceil(height / CELL_SIZE)];
  const pixels = heatmapBuffer.resetPixels(columnCount, rowCount);
  const rgb = styles.flatMap((style) => parseHexColor(style.color));
  const clusterCount = styles.length;
  const inverses = new Float64Array(clusterCount);
  const [x0, y0] = viewport.toData([left + CELL_SIZE / 2, top + CELL_SIZE / 2]);
  const step = CELL_SIZE * viewport.unitsPerPixel;

  for (let row = 0, offset = 0; row < rowCount; row++) {
    for (let column = 0; column < columnCount; column++, offset += 4) {
      const total = computeInverseDistances(frame, x0 + column * step, y0 - row * step, inverses);
      let [red, green, blue, weightSum, maxU] = [0, 0, 0, 0, 0];
      for (let i = 0; i < clusterCount; i++) {
        if (selectedCluster >= 0 && i !== selectedCluster) continue;
        const u = inverses[i] / total;
        const weight = u * u * u; // weighting by u alone desaturates the colors
        red += weight * rgb[3 * i];
        green += weight * rgb[3 * i + 1];
        blue += weight * rgb[3 * i + 2];
        weightSum += weight;
        if (u > maxU) maxU = u;
      }
      pixels[offset] = red / weightSum;
      pixels[offset + 1] = green / weightSum;
      pixels[offset + 2] = blue / weightSum;
      const certainty = clusterCount > 1 ? (maxU * clusterCount - 1) / (clusterCount - 1) : 1;
      pixels[offset + 3] =
        255 * (selectedCluster < 0 ? HEATMAP_OPACITY.all * certainty : HEATMAP_OPACITY.one * maxU);
    }
  }
  heatmapBuffer.drawPixels(painter, left, top, columnCount * CELL_SIZE, rowCount * CELL_SIZE);
}

// Two clusters are equidistant along a line, which is a boundary where no third cluster is nearer.
export function drawBoundaries(painter, viewport, frame) {
  const sites = frame.c.map((c, i) => {
    const [x, y] = viewport.toScreen(c);
    return { x, y, bias: x * x + y * y + frame.r[i] / viewport.unitsPerPixel ** 2 };
  });
  // Returns [dx, dy, limit]: site a is nearer than site b where x·dx + y·dy < limit.
  const getHalfPlane = (a, b) => [b.x - a.x, b.y - a.y, (b.bias - a.bias) / 2];
  sites.forEach((a, i) => {
    for (const b of sites.slice(i + 1)) {
      const [dx, dy, limit] = getHalfPlane(a, b);
      const length = Math.hypot(dx, dy);
      if (length < 1e-6) continue;
      const getLinePoint = (distance) => [
        ((dx * limit) / length - dy * distance) / length,
        ((dy * limit) / length + dx * distance) / length,
      ];
      const [x, y] = getLinePoint(0);
      let [start, end] = [-5000, 5000];
      for (const other of sites.filter((site) => site !== a && site !== b)) {
        const [otherDx, otherDy, otherLimit] = getHalfPlane(a, other);
        const slope = (otherDy * dx - otherDx * dy) / length;
        const intersection = (otherLimit - x * otherDx - y * otherDy) / slope;
        if (slope >= 0) end = Math.min(end, intersection);
        else start = Math.max(start, intersection);
      }
      if (start < end) {
        painter.drawSegment(getLinePoint(start), getLinePoint(end), { width: 1.2, alpha: 0.5 });
      }
    }
  });
}
