// Links that carry a puzzle to /play. It travels after the #, which browsers do not send to any server.

import { Problem, ROOT } from "./api.js";
import { isStyle } from "./glyphs.js";
import { isGrid } from "./grid.js";
import { areSigns, wallAt } from "./signs.js";
import { tr } from "./words.js";

const VERSION = 1;
const VERSION_WITH_SIGNS = 2; // A release that knows no signs would play another puzzle.
const pack = (rows) => rows.join("-").replaceAll(".", "_"); // Chat apps drop a link's final full stop.
const unpack = (text) => text.replaceAll("_", ".").split("-");

// A sign is its first cell's row, r or d for the wall to the right or down, that cell's column, and s or x: 0r2x.
const packSign = ({ cells: [[row, column], next], kind }) => `${row}${next[0] === row ? "r" : "d"}${column}${kind === "same" ? "s" : "x"}`;

function unpackSign(clues, text) {
  const [, row, side, column, kind] = /^(\d+)([rd])(\d+)([sx])$/.exec(text) ?? [];
  return { cells: wallAt(clues, [Number(row), Number(column)], side === "r" ? "right" : "below"), kind: kind === "s" ? "same" : "differ" };
}

export const isDay = (text) => /^[1-9]\d{3}-/.test(text) && Boolean(new Date(text).toJSON()?.startsWith(`${text}T`));

/** `rows` is the position to carry on from, and `day` a daily puzzle's date. `arena` asks for competition rules, with a sprint's `countdown`. */
export function playLink({ clues, signs = [], style, rows = null, day = null, arena = false, countdown = 0 }) {
  const fields = new URLSearchParams({ v: signs.length ? VERSION_WITH_SIGNS : VERSION, clues: pack(clues) });
  if (signs.length) fields.set("signs", signs.map(packSign).join("-"));
  if (rows && pack(rows) !== pack(clues)) fields.set("rows", pack(rows));
  if (day) fields.set("day", day);
  if (arena) fields.set("arena", 1);
  if (arena && countdown) fields.set("countdown", countdown);
  fields.set("style", isStyle(style) ? style : "digits"); // Pictured symbols stay behind with their photo.
  return new URL(`${ROOT}play#${fields}`, location.href).href;
}

export function readPlayLink(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const version = Number(fields.get("v"));
  if (version > VERSION_WITH_SIGNS) {
    throw new Problem("link", tr("This link was made by a newer version of the scanner. Update this one to open it."));
  }
  const clues = unpack(fields.get("clues") ?? "");
  const rows = fields.has("rows") ? unpack(fields.get("rows")) : clues;
  const signs = fields.get("signs")?.split("-").map((text) => unpackSign(clues, text));
  const isPuzzle = isGrid(clues) && isGrid(rows, clues) && isStyle(fields.get("style")) && areSigns(signs ?? [], clues);
  const [day, countdown] = [fields.get("day"), fields.get("countdown") ?? "0"];
  if (version !== (signs ? VERSION_WITH_SIGNS : VERSION) || !isPuzzle || (day && !isDay(day)) || !/^\d{1,6}$/.test(countdown)) {
    throw new Problem("link", tr("This link is damaged or cut short. Ask for it to be sent again."));
  }
  return { clues, signs, rows, style: fields.get("style"), day, arena: fields.has("arena"), countdown: Number(countdown) };
}
