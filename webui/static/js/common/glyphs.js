// The two symbols in each style, as strokes in a square from -50 to 50, so that they look the same on every device.
// In place of a style's name may stand {photo, 0: cell, 1: cell}: each symbol is then cut from that cell of the photo.

import { svg } from "./dom.js";
import { cellMatrix, photoImage } from "./geometry.js";
import { cellName } from "./grid.js";
import { tr } from "./words.js";

const ring = (width, height) => `M0-${height}a${width} ${height} 0 1 0 .01 0z`;
const STROKES = {
  digits: [ring(17, 26), "M-13-14L4-26V26"],
  xo: [ring(24, 24), "M-21-21L21 21M21-21L-21 21"],
};
const MOON = "M3-29A29 29 0 1 1-29 5A24 24 0 0 0 3-29z";
const SIGNS = { same: "M-9-4.5H9M-9 4.5H9", differ: "M-7-7L7 7M7-7L-7 7" };
const NAMES = {
  digits: ["0", "1"],
  xo: ["O", "X"],
  discs: [tr("black"), tr("white")],
  squares: [tr("dark"), tr("light")],
  "sun-moon": [tr("moon"), tr("sun")],
};

let patterns = 0;

const named = (style) => (isStyle(style) ? style : "digits");

export const symbolName = (style, symbol) =>
  (style.photo && style[symbol] ? tr("like {cell}", { cell: cellName(style[symbol]) }) : NAMES[named(style)][symbol] ?? tr("empty"));

export const isStyle = (style) => Object.hasOwn(NAMES, style);

export function glyph(style, symbol, role = "") {
  const group = (...parts) => svg("g", { class: `glyph ${role}` }, parts);
  if (style.photo && style[symbol]) {
    const transform = new DOMMatrix(cellMatrix(style.photo.mesh, style[symbol])).inverse();
    const [box, id] = [{ x: -35, y: -35, width: 70, height: 70 }, `pictured-${(patterns += 1)}`];
    return group( // A pattern, since a clipped photo would still make the cell's box as large as itself.
      svg("pattern", { ...box, id, patternUnits: "userSpaceOnUse", viewBox: "-40 -40 80 80" }, svg("g", { transform }, photoImage(style.photo))),
      svg("rect", { ...box, class: "rim", rx: 4, fill: `url(#${id})` }),
    );
  }
  if (named(style) in STROKES) {
    const d = STROKES[named(style)][symbol];
    return group(svg("path", { class: "halo", d }), svg("path", { d }));
  }
  const dark = symbol === "0";
  if (style === "sun-moon") return group(dark ? svg("path", { class: "moon", d: MOON }) : svg("circle", { class: "sun", r: 28 }));
  const rx = style === "discs" ? 32 : 8;
  return group(
    svg("rect", { class: dark ? "dark" : "light", x: -32, y: -32, width: 64, height: 64, rx }),
    dark ? svg("circle", { class: "sign dot", r: 9 })
      : svg("rect", { class: "sign ring", x: -41, y: -41, width: 82, height: 82, rx: rx + 9 }),
  );
}

/** A sign on its badge, which is bare for none. */
export const signGlyph = (kind) => svg("g", { class: "badge" }, svg("circle", { r: 17 }), kind in SIGNS && svg("path", { d: SIGNS[kind] }));

/** A symbol by itself, for a button. */
export const symbolIcon = (style, symbol) =>
  svg("svg", { class: "symbol", viewBox: "-45 -45 90 90", "aria-hidden": true }, glyph(style, symbol));
