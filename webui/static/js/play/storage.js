// Games in the browser's storage, each under its own key, so that one damaged record or a second tab spoils no other.

import { attempt, toast } from "../common/dom.js";
import { tr } from "../common/words.js";
import { inTodaysForm, versionOf } from "./formats.js";

const PREFIX = "binairo.play.";
const unsaved = new Map(); // What storage would not take, kept for as long as the page is open.
let askedToPersist = null;

const stored = (name) => attempt(() => localStorage.getItem(PREFIX + name)); // Blocked storage is reported at the first save.
const parse = (text) => attempt(() => JSON.parse(text));

function isNewer(name) {
  const record = parse(stored(name));
  return record?.version > versionOf(name, record);
}

/** The record in today's form, or null. */
export function load(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  const text = stored(name);
  if (text === null) return null;
  if (isNewer(name)) {
    toast(tr("A saved game comes from a newer version of the scanner. It is left untouched; update the scanner to open it."));
    return null;
  }
  const record = inTodaysForm(name, parse(text));
  if (record) return record;
  toast(tr("A saved game was damaged and could not be opened. Your other games are safe."));
  remove(name);
  return null;
}

export function save(name, record) {
  // Browsers clear the storage of sites that are seldom visited, unless they grant this. It needs HTTPS or localhost.
  askedToPersist ??= navigator.storage?.persist?.().catch(() => false);
  try {
    if (isNewer(name)) return void unsaved.set(name, record);
    localStorage.setItem(PREFIX + name, JSON.stringify({ ...record, version: versionOf(name, record) }));
    unsaved.delete(name);
  } catch {
    if (!unsaved.has(name)) toast(tr("This browser’s storage is full or blocked. You can play on, but a reload would lose this game."));
    unsaved.set(name, record);
  }
}

export function remove(name) {
  unsaved.delete(name);
  if (stored(name) !== null && !isNewer(name)) localStorage.removeItem(PREFIX + name);
}

/** The names of the records that begin so. */
export function names(beginning) {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length))) ?? [];
  return [...new Set([...keys, ...unsaved.keys()])].filter((name) => name.startsWith(beginning));
}
