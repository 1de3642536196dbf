// The list that sets each doubtful cell's crop of the photo beside the three things that it could be.

import { button, html } from "./dom.js";
import { crop } from "./geometry.js";
import { symbolIcon, symbolName } from "./glyphs.js";
import { BLANK, at, cellName } from "./grid.js";

/**
 * List items for `cells`. `onChoose(cell, symbol)` confirms or changes a reading; with `onSwitchRole(cell)`,
 * print and handwriting can be told apart too.
 */
export function doubtItems(cells, { rows, hand, style, photo }, onChoose, onSwitchRole = null) {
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
    return html(
      "li", {},
      photo && crop(photo, cell, `${name} in the photo`),
      html(
        "div", {},
        html("span", { class: "quiet" }, html("b", {}, name), ` read as ${symbolName(style, read)}`, roleWords),
        html("div", { class: "row" }, ["0", "1", BLANK].map(choice)),
      ),
    );
  });
}
