// Scalar helpers, number formatting and tick selection.

export const clampValue = (value, min, max) => Math.min(Math.max(value, min), max);

export const computeDistance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

// Uses enough digits to distinguish two numbers that differ by `step`.
export function formatNumber(value, step) {
  if (Math.abs(value) < step / 2) return "0";
  const digitCount = Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(step)) + 1;
  const rounded = Number(value.toPrecision(clampValue(digitCount, 1, 15)));
  return (step >= 1e6 ? rounded.toExponential() : `${rounded}`).replace("-", "−");
}

export function computeTicks(min, max, maxIntervalCount) {
  const minStep = (max - min) / maxIntervalCount;
  const magnitude = 10 ** Math.floor(Math.log10(minStep));
  const step = magnitude * [1, 2, 5, 10].find((multiple) => multiple * magnitude >= minStep);
  const firstMultiple = Math.ceil(min / step);
  const tickCount = Math.floor(max / step) - firstMultiple + 1;
  return Array.from({ length: tickCount < 100 ? tickCount : 0 }, (_, i) => {
    const value = (firstMultiple + i) * step;
    return { value, text: formatNumber(value, step) };
  });
}
