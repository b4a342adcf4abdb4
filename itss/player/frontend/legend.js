// The legend, for the page and for the PNG export.
import { createElement, Painter } from "./canvas.js";
import { HEATMAP_OPACITY } from "./heatmap.js";
import { drawMarker } from "./markers.js";

export const ICON_SIZE = 20;
const LARGE_MARKERS = ["center", "representative", "previous_center"];

// Each entry is { text, iconWidth, drawIcon(painter, x, y) }.
export function buildLegendEntries({ payload, theme, options, layers, previousCenters }) {
  const size = ICON_SIZE * theme.scale;
  const buildMarkerEntry = ([marker, text, style = payload.neutral_style]) => {
    const scale = LARGE_MARKERS.includes(marker) ? 0.72 : 1;
    const drawIcon = (painter, x, y) =>
      drawMarker(painter, marker, [x + size / 2, y], style, scale);
    return { text, iconWidth: size, drawIcon };
  };
  const isVisible = { ...layers, previous_center: Boolean(previousCenters) };
  const namedStyles = payload.class_styles.filter((style) => style.name);
  const entries = [
    ...namedStyles.map((style) => ["center", style.name, style]),
    ...payload.legend.filter(([marker]) => isVisible[marker] ?? true),
  ].map(buildMarkerEntry);
  if (!payload.timeline.captions.length) return entries;

  const selectedStyle = payload.class_styles[options.heatmapClass];
  const { color } = selectedStyle ?? payload.neutral_style;
  const mode = selectedStyle ? "one" : "all";
  const drawIcon = ({ context }, x, y) => {
    const gradient = context.createLinearGradient(x, 0, x + 2 * size, 0);
    gradient.addColorStop(0, `${color}00`);
    gradient.addColorStop(1, `${color}${Math.round(255 * HEATMAP_OPACITY[mode]).toString(16)}`);
    context.fillStyle = gradient;
    context.fillRect(x, y - 5, 2 * size - 2, 10);
  };
  const text = payload.strings.heatmap_legend[mode];
  return [...entries, { text, iconWidth: 2 * size, drawIcon }];
}

export function renderLegend(list, player) {
  const height = ICON_SIZE * player.theme.scale;
  const items = buildLegendEntries(player).map(({ text, iconWidth, drawIcon }) => {
    const icon = createElement("canvas", { style: `width: ${iconWidth}px; height: ${height}px` });
    drawIcon(new Painter(icon, player.theme, iconWidth, height), 0, height / 2);
    return createElement("li", {}, [icon, text]);
  });
  list.replaceChildren(...items);
}
