// The transform between data and screen coordinates. Both axes always have the same scale.
import { getPoint } from "./payload.js";

// A view is { x, y, unitsPerPixel }, with (x, y) at the center of the plot area.
export class Viewport {
  userView = null; // replaces defaultView once the user zooms or pans

  // Computes the bounding box of the points, starts and representatives.
  updateBounds(payload, points) {
    const firstFrames = payload.panels.map(({ frames }) => frames[0]);
    const offset = firstFrames[0].source_offset;
    const allPoints = Array.from(points.labels, (_, row) => getPoint(points, row, offset));
    allPoints.push(...firstFrames.flatMap((frame) => [...frame.v, ...frame.x_hat]));
    const findCorner = (select) => [0, 1].map((axis) => select(...allPoints.map((p) => p[axis])));
    this.bounds = payload.view_bounds ?? [findCorner(Math.min), findCorner(Math.max)];
  }

  // `area` is the plot's rectangle on its canvas.
  setPlotArea(area) {
    const [min, max] = this.bounds;
    const fitAxis = (axis, length) => (max[axis] - min[axis]) / Math.max(length - 36, 1);
    const unitsPerPixel = Math.max(fitAxis(0, area.width), fitAxis(1, area.height)) || 0.01;
    this.defaultView = { x: (min[0] + max[0]) / 2, y: (min[1] + max[1]) / 2, unitsPerPixel };
    Object.assign(this, this.userView ?? this.defaultView);
    this.plotArea = area;
    this.screenCenter = [area.left + area.width / 2, area.top + area.height / 2];
  }

  toScreen([x, y]) {
    const [left, top] = this.screenCenter;
    return [left + (x - this.x) / this.unitsPerPixel, top - (y - this.y) / this.unitsPerPixel];
  }

  toData([x, y]) {
    const [left, top] = this.screenCenter;
    return [this.x + (x - left) * this.unitsPerPixel, this.y - (y - top) * this.unitsPerPixel];
  }

  setUserView(view) {
    Object.assign(this, { userView: view }, view);
  }

  panView(dx, dy) {
    const { x, y, unitsPerPixel } = this;
    this.setUserView({ x: x - dx * unitsPerPixel, y: y + dy * unitsPerPixel, unitsPerPixel });
  }

  zoomView(factor, anchor = this.screenCenter) {
    const zoomLevel = (this.defaultView.unitsPerPixel / this.unitsPerPixel) * factor;
    if (zoomLevel < 0.05 || zoomLevel > 1e6) return;
    const [x, y] = this.toData(anchor);
    const unitsPerPixel = this.unitsPerPixel / factor;
    this.setUserView({ x: x + (this.x - x) / factor, y: y + (this.y - y) / factor, unitsPerPixel });
  }
}
