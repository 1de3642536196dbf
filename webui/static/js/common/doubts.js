// The list that sets each doubtful cell's or wall's crop of the photo beside the three things that it could be.

import { button, html } from "./dom.js";
import { crop } from "./geometry.js";
import { symbolIcon, symbolName } from "./glyphs.js";
import { BLANK, at, cellName, includesCell } from "./grid.js";
import { KINDS, kindAt, signName, wallName } from "./signs.js";

const item = (picture, words, choices) =>
  html("li", {}, picture, html("div", {}, html("span", { class: "quiet" }, words), html("div", { class: "row" }, choices)));

/**
 * List items for `cells`. `onChoose(cell, symbol)` confirms or changes a reading; with `onSwitchRole(cell)`,
 * print and handwriting can be told apart too.
 */
export function doubtItems(cells, { rows, hand, hidden, style, photo }, onChoose, onSwitchRole = null) {
  return cells.map((cell) => {
    const [name, read] = [cellName(cell), at(rows, cell)];
    const choice = (symbol) => button(symbol === BLANK ? "Empty" : symbolIcon(style, symbol), () => onChoose(cell, symbol), {
      "aria-label": `${name} is ${symbolName(style, symbol)}`,
      "aria-pressed": symbol === read,
    });
    const [role, other] = hand && at(hand, cell) === "h" ? ["handwritten", "Printed?"] : ["printed", "Yours?"];
    const roleWords = onSwitchRole && read !== BLANK && [
      `, ${role}. `,
      button(other, () => onSwitchRole(cell), { class: "role", "aria-label": `${other} ${name} is not ${role}` }),
    ];
    const reading = includesCell(hidden, cell) ? " cannot be seen" : ` read as ${symbolName(style, read)}`;
    const picture = photo && crop(photo, [cell], `${name} in the photo`);
    return item(picture, [html("b", {}, name), reading, roleWords], ["0", "1", BLANK].map(choice));
  });
}

/** List items for `walls`. `onChoose(wall, kind)` confirms or changes a reading. */
export function wallDoubtItems(walls, { signs, photo }, onChoose) {
  return walls.map((wall) => {
    const [name, read] = [wallName(wall), kindAt(signs, wall)];
    const choice = (kind) => button(kind === BLANK ? "None" : signName(kind), () => onChoose(wall, kind), {
      "aria-label": `${name} has ${signName(kind)}`,
      "aria-pressed": kind === read,
    });
    const picture = photo && crop(photo, wall, `The wall ${name} in the photo`);
    return item(picture, [html("b", {}, name), ` read as ${signName(read)}`], KINDS.map(choice));
  });
}
