// The twelve digits that carry a result from a player's own device to the arena's table.
// They guard against slips and mixed-up puzzles, not against cheats.

import { Problem } from "../common/api.js";

const VERSION = 1;
const WIDTHS = { version: 1, seconds: 5, shields_spent: 1, illegal_placements: 1, law_3_deductions: 2 };

// A remainder by the prime 97 changes with any one wrong digit and any two neighbours exchanged.
function checkDigits(clues, digits) {
  const remainder = Array.from(clues.join("") + digits).reduce((sum, letter) => (sum * 10 + letter.charCodeAt(0)) % 97, 0);
  return String(remainder).padStart(2, "0");
}

export function resultCode(clues, result) {
  const values = { ...result, version: VERSION };
  const digits = Object.entries(WIDTHS).map(([name, width]) => String(Math.min(values[name], 10 ** width - 1)).padStart(width, "0")).join("");
  return (digits + checkDigits(clues, digits)).match(/.{4}/g).join(" ");
}

export function readResultCode(clues, code) {
  let digits = code.replace(/\D/g, "");
  if (Number(digits[0]) > VERSION) throw new Problem("code", "This code is mistyped, or comes from a newer version of the scanner.");
  if (digits.length !== 12 || digits.slice(10) !== checkDigits(clues, digits.slice(0, 10))) {
    throw new Problem("code", "This code does not fit this puzzle. Check its twelve digits.");
  }
  const result = {};
  for (const [name, width] of Object.entries(WIDTHS)) {
    if (name !== "version") result[name] = Number(digits.slice(0, width));
    digits = digits.slice(width);
  }
  return result;
}
