// Marker shapes, shared by the plot, the charts, the legend and the PNG export.

const buildCircle = (r) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const DIAMOND = "M0-10L10 0L0 10L-10 0z";

// `fill` and `stroke` name a color of the class or the theme. `badgeScale` is relative to the font.
const MARKERS = {
  target: { path: buildCircle(3.8), fill: "class", stroke: "background", width: 1 },
  labeled: { path: "M-5-5h10v10h-10z", fill: "class", width: 1.3, badgeScale: 0.62 },
  unlabeled: { path: "M-3 0h6M0-3v6", width: 1.1, alpha: 0.35 },
  misclassified: { path: buildCircle(6.2), width: 1.4 },
  representative: { path: DIAMOND, fill: "background", stroke: "class", width: 3, badgeScale: 0.7 },
  center: { path: buildCircle(11), fill: "class", width: 2, badgeScale: 1 },
  pulled_center: { path: "M0-6L6 4.5H-6z", fill: "class", width: 1.3 },
  start: { path: buildCircle(7), stroke: "class", width: 2.6 },
  previous_center: { path: buildCircle(10), width: 1.4, alpha: 0.5, dash: [3, 3] },
  fcm_center: { path: "M-7-7L7 7M7-7L-7 7", width: 3 },
  highlight: { path: buildCircle(9), stroke: "accent", width: 3 },
};

export function drawMarker(painter, marker, [x, y], { color, badge } = {}, scale = 1) {
  const { context, theme } = painter;
  const { foregroundColor: foreground, backgroundColor: background, accentColor: accent } = theme;
  const colors = { foreground, background, accent, class: color ?? foreground };
  const { path, fill, stroke = "foreground", width, alpha = 1, dash, badgeScale } = MARKERS[marker];
  const shape = new Path2D(path);
  context.save();
  context.translate(x, y);
  context.scale(scale * theme.scale, scale * theme.scale);
  Object.assign(context, { globalAlpha: alpha, strokeStyle: colors[stroke], lineWidth: width });
  context.setLineDash(dash ?? []);
  if (fill) {
    context.fillStyle = colors[fill];
    context.fill(shape);
  }
  context.stroke(shape);
  // The badge identifies the class without relying on color.
  if (badge && badgeScale && scale > 0.7) {
    const fontScale = badgeScale / theme.scale / Math.sqrt(badge.length);
    const fillStyle = fill === "class" ? "#000" : foreground;
    painter.drawText(badge, [0, 0.6], { fontWeight: 700, fontScale, fillStyle });
  }
  context.restore();
}
