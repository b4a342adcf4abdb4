// The plot's border, ticks and axis names, in the units of the user's data.
import { computeTicks, formatNumber } from "./numbers.js";

export function computePlotArea({ clientWidth, clientHeight }, theme, hasAxisNames) {
  const left = (hasAxisNames ? 36 : 19) * theme.scale;
  return { left, top: 1, width: clientWidth - left - 1, height: clientHeight - left - 1 };
}

export function drawAxes(painter, viewport, axes, hasAxisNames) {
  const { context, theme } = painter;
  const { left, top, width, height } = viewport.plotArea;
  const bottom = top + height;
  const corners = [viewport.toData([left, bottom]), viewport.toData([left + width, top])];
  context.strokeStyle = theme.foregroundColor;
  context.globalAlpha = 0.25;
  context.strokeRect(left, top, width, height);
  context.globalAlpha = 1;

  axes.forEach(({ name, origin, unit }, axis) => {
    // The vertical axis is a rotated horizontal axis, so that long tick labels fit its margin.
    const [length, outward] = axis ? [height, -1] : [width, 1];
    context.save();
    context.translate(left, bottom);
    if (axis) context.rotate(-Math.PI / 2);
    const [min, max] = corners.map((corner) => origin + unit * corner[axis]);
    const spacing = Math.max(48, 9 * formatNumber(max, (max - min) / 10).length) * theme.scale;
    for (const { value, text } of computeTicks(min, max, Math.max(length / spacing, 2))) {
      const x = ((value - min) / (max - min)) * length;
      const halfTextWidth = text.length * 3.2 * theme.scale;
      if (x < halfTextWidth || x > length - halfTextWidth) continue;
      painter.drawSegment([x, 0], [x, 4 * outward], { alpha: 0.4 });
      painter.drawText(text, [x, 12 * theme.scale * outward], { fontScale: 0.9, globalAlpha: 0.8 });
    }
    if (hasAxisNames) {
      painter.drawText(name, [length / 2, 27 * theme.scale * outward], { fontWeight: 600 });
    }
    context.restore();
  });
}
