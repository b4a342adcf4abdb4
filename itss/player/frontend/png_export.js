// Downloads the current frame as a PNG, with the legend, the result and the settings below it.
import { createElement, Painter } from "./canvas.js";
import { buildLegendEntries, ICON_SIZE } from "./legend.js";

const PNG_MARGIN = 12;

export function exportPng(player, panelGrid, caption) {
  const { theme, payload } = player;
  const canvas = createElement("canvas");
  const gridRect = panelGrid.getBoundingClientRect();
  const lineHeight = (ICON_SIZE + 2) * theme.scale;
  const measuringContext = Object.assign(canvas.getContext("2d"), { font: theme.getFont() });
  const splitWords = (paragraph) => paragraph.split(" ").map((text) => ({ text, iconWidth: 0 }));
  const texts = [[caption, payload.note].filter(Boolean).join(". "), ...payload.export_text];
  const paragraphs = [buildLegendEntries(player), ...texts.map(splitWords)];
  // Wraps each paragraph to the width of the panels, as the page does.
  let bottom = gridRect.height + PNG_MARGIN;
  for (const items of paragraphs) {
    let x = 0;
    for (const item of items) {
      const width = item.iconWidth * 1.6 + measuringContext.measureText(`${item.text} `).width;
      if (x && x + width > gridRect.width) [x, bottom] = [0, bottom + lineHeight];
      Object.assign(item, { x, y: bottom + lineHeight / 2 });
      x += width;
    }
    bottom += lineHeight;
  }

  const padding = 2 * PNG_MARGIN;
  const painter = new Painter(canvas, theme, gridRect.width + padding, bottom + padding);
  const { context } = painter;
  const drawLabel = (text, position, fontWeight) =>
    painter.drawText(text, position, { fontWeight, textAlign: "start" });
  context.fillStyle = theme.backgroundColor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.translate(PNG_MARGIN, PNG_MARGIN);
  for (const element of panelGrid.querySelectorAll("canvas, .title")) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [left - gridRect.left, top - gridRect.top];
    if (element.tagName === "CANVAS") context.drawImage(element, x, y, width, height);
    else drawLabel(element.textContent, [x, y + height / 2], 600);
  }
  for (const { text, iconWidth, drawIcon, x, y } of paragraphs.flat()) {
    drawIcon?.(painter, x, y);
    drawLabel(text, [x + iconWidth * 1.1, y]);
  }
  createElement("a", { href: canvas.toDataURL("image/png"), download: "itss.png" }).click();
}
