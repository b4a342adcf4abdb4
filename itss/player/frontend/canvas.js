// DOM and canvas utilities: the theme, drawing primitives and pixel buffers.

export function createElement(tagName, properties, children = []) {
  const element = Object.assign(document.createElement(tagName), properties);
  element.append(...children);
  return element;
}

export function readTheme(element) {
  const style = getComputedStyle(element);
  const fontSize = Number.parseFloat(style.fontSize);
  return {
    foregroundColor: style.color,
    backgroundColor: style.backgroundColor,
    accentColor: style.accentColor,
    scale: fontSize / 13, // markers scale with the font size, as in presentation mode
    getFont: (weight = 400, scale = 1) => `${weight} ${fontSize * scale}px ${style.fontFamily}`,
  };
}

export function parseHexColor(hex) {
  return [1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16));
}

function resizeCanvas(canvas, width, height) {
  // Assigning a dimension reallocates the canvas, even if the value is unchanged.
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

// Clears `canvas` and draws on it in CSS pixels, by default in the theme's foreground color.
export class Painter {
  constructor(canvas, theme, width = canvas.clientWidth, height = canvas.clientHeight) {
    const pixelRatio = devicePixelRatio;
    resizeCanvas(canvas, Math.round(width * pixelRatio), Math.round(height * pixelRatio));
    this.theme = theme;
    this.context = canvas.getContext("2d");
    // Safari 16 cannot reset a context. Restoring the initial state, which the previous Painter
    // saved, removes its clip, transform and styles. With no saved state, `restore` does nothing.
    this.context.restore();
    this.context.save();
    this.context.clearRect(0, 0, canvas.width, canvas.height);
    this.context.scale(pixelRatio, pixelRatio);
    Object.assign(this.context, { textBaseline: "middle", lineJoin: "round" });
  }

  drawPolyline(points, { color = this.theme.foregroundColor, width = 1, alpha = 1, dash = [] }) {
    const { context } = this;
    context.save();
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
    Object.assign(context, { strokeStyle: color, lineWidth: width, globalAlpha: alpha });
    context.setLineDash(dash);
    context.stroke();
    context.restore();
  }

  drawSegment(start, end, lineStyle) {
    this.drawPolyline([start, end], lineStyle);
  }

  // `overrides` holds properties of the context. A `strokeStyle` outlines the text.
  drawText(text, [x, y], { fontWeight, fontScale, ...overrides }) {
    const { context, theme } = this;
    const defaults = { fillStyle: theme.foregroundColor, textAlign: "center" };
    context.save();
    Object.assign(context, defaults, { font: theme.getFont(fontWeight, fontScale) }, overrides);
    if (overrides.strokeStyle) context.strokeText(text, x, y);
    context.fillText(text, x, y);
    context.restore();
  }
}

export class PixelBuffer {
  canvas = createElement("canvas");

  // Returns the RGBA bytes of a transparent image of the given size.
  resetPixels(width, height) {
    if (this.image?.width === width && this.image.height === height) return this.image.data.fill(0);
    resizeCanvas(this.canvas, width, height);
    this.image = new ImageData(width, height);
    return this.image.data;
  }

  drawPixels({ context }, left, top, width, height) {
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
    context.drawImage(this.canvas, left, top, width, height);
  }
}
