// Decodes the payload from Python: the points, and panels of frames.

function decodeArray(base64, ArrayType) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return new ArrayType(bytes.buffer);
}

// Target rows come first, then source rows in the order in which they become labeled.
export function decodePoints(encoded) {
  const xy = decodeArray(encoded.xy, Float64Array);
  const labels = decodeArray(encoded.labels, Int32Array);
  const rowNumbers = decodeArray(encoded.row_numbers, Int32Array);
  return { xy, labels, rowNumbers, targetCount: encoded.target_count, count: rowNumbers.length };
}

export function getPoint({ xy, targetCount }, row, sourceOffset) {
  const isSource = row >= targetCount;
  return [xy[2 * row] + isSource * sourceOffset[0], xy[2 * row + 1] + isSource * sourceOffset[1]];
}

export function interpolateValues(a, b, weight) {
  if (Array.isArray(a)) return a.map((item, i) => interpolateValues(item, b[i], weight));
  return a + (b - a) * weight;
}

// Eases the centers between two frames. A `position` past the end gives the panel's last frame.
export function interpolateFrame({ frames }, position) {
  const index = Math.min(Math.floor(position), frames.length - 1);
  const [current, next] = [frames[index], frames[index + 1]];
  const fraction = position - index;
  if (!next || !fraction) return current;
  const weight = fraction * fraction * (3 - 2 * fraction);
  const frame = { ...current };
  for (const key of ["v", "c", "r", "x_hat", "unsampled_z"]) {
    frame[key] = interpolateValues(current[key], next[key], weight);
  }
  return frame;
}
