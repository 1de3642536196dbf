// The list that sets each doubtful cell's or wall's crop of the photo beside the three things that it could be.

import { button, html } from "./dom.js";
import { crop } from "./geometry.js";
import { symbolIcon, symbolName } from "./glyphs.js";
import { BLANK, at, cellName, includesCell } from "./grid.js";
import { KINDS, kindAt, signName, wallName } from "./signs.js";
import { tr } from "./words.js";

const item = (picture, words, choices) =>
  html("li", {}, picture, html("div", {}, html("span", { class: "quiet" }, words), html("div", { class: "row" }, choices)));

/**
 * List items for `cells`. `onChoose(cell, symbol)` confirms or changes a reading; with `onSwitchRole(cell)`,
 * print and handwriting can be told apart too.
 */
export function doubtItems(cells, { rows, hand, hidden, style, photo }, onChoose, onSwitchRole = null) {
  return cells.map((cell) => {
    const [name, read] = [cellName(cell), at(rows, cell)];
    const choice = (symbol) => button(symbol === BLANK ? tr("Empty") : symbolIcon(style, symbol), () => onChoose(cell, symbol), {
      "aria-label": tr("{cell} is {symbol}", { cell: name, symbol: symbolName(style, symbol) }),
      "aria-pressed": symbol === read,
    });
    const facts = { cell: html("b", {}, name), symbol: symbolName(style, read) };
    const [withRole, other, otherInFull] = hand && at(hand, cell) === "h"
      ? [() => tr("{cell} read as {symbol}, handwritten.", facts), tr("Printed?"), tr("Printed? {cell} is not handwritten", { cell: name })]
      : [() => tr("{cell} read as {symbol}, printed.", facts), tr("Yours?"), tr("Yours? {cell} is not printed", { cell: name })];
    const switchRole = onSwitchRole && read !== BLANK && button(other, () => onSwitchRole(cell), { class: "role", "aria-label": otherInFull });
    const reading = includesCell(hidden, cell) ? tr("{cell} cannot be seen", facts) : switchRole ? withRole() : tr("{cell} read as {symbol}", facts);
    const picture = photo && crop(photo, [cell], tr("{cell} in the photo", { cell: name }));
    return item(picture, [reading, switchRole && [" ", switchRole]], ["0", "1", BLANK].map(choice));
  });
}

/** List items for `walls`. `onChoose(wall, kind)` confirms or changes a reading. */
export function wallDoubtItems(walls, { signs, photo }, onChoose) {
  return walls.map((wall) => {
    const [name, read] = [wallName(wall), kindAt(signs, wall)];
    const choice = (kind) => button(kind === BLANK ? tr("None") : signName(kind), () => onChoose(wall, kind), {
      "aria-label": tr("{wall} has {sign}", { wall: name, sign: signName(kind) }),
      "aria-pressed": kind === read,
    });
    const picture = photo && crop(photo, wall, tr("The wall {wall} in the photo", { wall: name }));
    return item(picture, tr("{cell} read as {symbol}", { cell: html("b", {}, name), symbol: signName(read) }), KINDS.map(choice));
  });
}
