// The streak and the games as a file: a guard against a browser that clears its storage, and a way to another device.

import { Problem } from "../common/api.js";
import { byId, saveFile, setVerdict } from "../common/dom.js";
import { onChosen } from "../common/forms.js";
import { BLANK, at, cellsOf } from "../common/grid.js";
import { puzzleKey } from "../common/signs.js";
import { listed, tr, trN } from "../common/words.js";
import { titleOf, today } from "./calendar.js";
import { inTodaysForm, isKnown, kindOf, versionOf } from "./formats.js";
import { Game } from "./game.js";
import { load, names, save } from "./storage.js";

const FORMAT = "binairo-games";
const VERSION = 1;

function exportGames() {
  const held = names("").filter(isKnown).map((name) => [name, load(name)]).filter(([, record]) => record);
  const records = Object.fromEntries(held.map(([name, record]) => [name, { ...record, version: versionOf(name, record) }]));
  saveFile(`${FORMAT}-${today()}.json`, JSON.stringify({ format: FORMAT, version: VERSION, records }), "application/json");
}

async function recordsIn(file) {
  const backup = await new Response(file).json().catch(() => null);
  if (backup?.format !== FORMAT || !backup.records) {
    throw new Problem("file", tr("This file holds no saved games. Choose the {format} file that “Export” saved.", { format: FORMAT }));
  }
  if (backup.version > VERSION) throw new Problem("file", tr("This file comes from a newer version of the scanner. Update this one to open it."));
  return Object.entries(backup.records).map(([name, record]) => [name, inTodaysForm(name, record)]);
}

/** Whether a game or a match is on the same puzzle as `other`, and has all that was played there. */
function holdsAllOf(record, other) {
  if (puzzleKey(record) !== puzzleKey(other)) return false;
  if (record.events) return JSON.stringify(record.events.slice(0, other.events.length)) === JSON.stringify(other.events);
  const [rows, theirs] = [record, other].map((each) => new Game(null, each).rows);
  return record.state.shields_spent >= other.state.shields_spent
    && cellsOf(rows).every((cell) => [BLANK, at(rows, cell)].includes(at(theirs, cell)));
}

/** Whether the file's record is ours with more moves. A finished game never ends one that is under way here. */
function carriesOn(theirs, ours) {
  if (!holdsAllOf(theirs, ours)) return false;
  return Boolean(ours.events) || (!theirs.state.score && (theirs.touched > ours.touched || !(ours.played || ours.isReplay)));
}

/** Store a record from the file, and say what became of it: "added", "same", "older" or "beside". */
function take(name, theirs) {
  const [kind, ours] = [kindOf(name), load(name)];
  if (!ours) {
    save(name, theirs);
    return "added";
  }
  if (kind === "solved") return "same";
  if (holdsAllOf(ours, theirs)) return holdsAllOf(theirs, ours) ? "same" : "older";
  if (names(kind).map(load).some((held) => held?.imported && holdsAllOf(held, theirs))) return "same";
  if (carriesOn(theirs, ours)) {
    // A game that is open in some tab follows the record that was touched last.
    save(name, ours.events ? theirs : { ...theirs, touched: Math.max(theirs.touched, ours.touched + 1) });
    return "added";
  }
  const copy = `${kind}.imported-${Math.random().toString(36).slice(2)}`;
  save(copy, { ...theirs, imported: true, hash: `#${copy}` });
  return "beside";
}

/** Add the file's records to those here, and say what came of it. */
async function importGames(file, note) {
  const records = await recordsIn(file);
  const sound = records.filter(([, record]) => record).map(([name, record]) => ({ name, record, fate: take(name, record) }));
  const those = (...fates) => sound.filter(({ fate }) => fates.includes(fate));
  const titles = (fate) => listed(those(fate).map(({ name, record }) => titleOf(record, kindOf(name))));
  const taken = those("added", "beside");
  const days = taken.filter(({ name }) => kindOf(name) === "solved").length;
  const [same, unread] = [those("same").length, records.length - sound.length];
  const counts = { days: trN("{n} solved day", "{n} solved days", days), games: trN("{n} game", "{n} games", taken.length - days) };
  setVerdict(
    note, taken.length === records.length && !those("beside").length ? "good" : "info", null,
    tr("Imported {days} and {games}.", counts),
    those("beside").length && tr("Kept as played here, with the file’s listed above as “imported”: {titles}.", { titles: titles("beside") }),
    those("older").length && tr("Kept as played here, since that is further on: {titles}.", { titles: titles("older") }),
    same && tr("This browser already had its own for {count} more, and keeps that.", { count: same }),
    unread && trN("{n} record is damaged, or from a newer version, and left out.", "{n} records are damaged, or from a newer version, and left out.", unread),
  );
}

export function offerBackup(onImport) {
  const [input, note] = [byId("backup-file"), byId("backup-note")];
  byId("backup-export").addEventListener("click", exportGames);
  byId("backup-import").addEventListener("click", () => input.click());
  onChosen(input, async (file) => {
    try {
      await importGames(file, note);
    } catch (problem) {
      setVerdict(note, "bad", null, problem.message);
    }
    await onImport();
    note.scrollIntoView({ block: "nearest" });
  });
}
