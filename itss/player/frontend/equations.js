// Eqs. 30 and 31, for drawing only. Python does the fitting, and a test compares the two results.
import { getPoint } from "./payload.js";

// Fills `inverses` with 1 / D for each cluster, and returns their sum.
export function computeInverseDistances({ c, r, zero_distance: zeroDistance }, x, y, inverses) {
  let total = 0;
  for (let i = 0; i < c.length; i++) {
    const dx = x - c[i][0];
    const dy = y - c[i][1];
    inverses[i] = 1 / (dx * dx + dy * dy + r[i] + zeroDistance);
    total += inverses[i];
  }
  return total;
}

// Returns U and T of the target and labeled source rows (row-major), and each row's cluster.
export function computePartition(points, frame) {
  const clusterCount = frame.c.length;
  const rowCount = points.targetCount + frame.labeled_count;
  const u = new Float64Array(rowCount * clusterCount);
  const t = new Float64Array(rowCount * clusterCount);
  const assignments = new Uint8Array(rowCount);
  const inverses = new Float64Array(clusterCount);
  const Z = Float64Array.from(frame.unsampled_z);
  for (let k = 0; k < rowCount; k++) {
    const isSource = k >= points.targetCount;
    const [x, y] = getPoint(points, k, frame.source_offset);
    const total = computeInverseDistances(frame, x, y, inverses);
    for (let i = 0; i < clusterCount; i++) {
      const g = inverses[i] / total;
      const index = k * clusterCount + i;
      u[index] = isSource ? (frame.alpha * g + (points.labels[k] === i)) / (1 + frame.alpha) : g;
      t[index] = inverses[i] / (isSource ? frame.omega : 1);
      Z[i] += t[index];
      if (u[index] > u[k * clusterCount + assignments[k]]) assignments[k] = i;
    }
  }
  for (let index = 0; index < t.length; index++) t[index] /= Z[index % clusterCount];
  return { u, t, assignments, rowCount, clusterCount };
}
