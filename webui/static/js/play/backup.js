// The streak and the games as a file: a guard against a browser that clears its storage, and a way to another device.

import { Problem } from "../common/api.js";
import { byId, html, setVerdict } from "../common/dom.js";
import { BLANK } from "../common/grid.js";
import { puzzleKey } from "../common/signs.js";
import { tr, trN } from "../common/words.js";
import { today } from "./calendar.js";
import { inTodaysForm, isKnown, kindOf, versionOf } from "./formats.js";
import { load, names, save } from "./storage.js";

const FORMAT = "binairo-games";
const VERSION = 1;

function exportGames() {
  const held = names("").filter(isKnown).map((name) => [name, load(name)]).filter(([, record]) => record);
  const records = Object.fromEntries(held.map(([name, record]) => [name, { ...record, version: versionOf(name, record) }]));
  const href = URL.createObjectURL(new Blob([JSON.stringify({ format: FORMAT, version: VERSION, records })], { type: "application/json" }));
  html("a", { href, download: `${FORMAT}-${today()}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function recordsIn(file) {
  const backup = await new Response(file).json().catch(() => null);
  if (backup?.format !== FORMAT || !backup.records) {
    throw new Problem("file", tr("This file holds no saved games. Choose the {format} file that “Export” saved.", { format: FORMAT }));
  }
  if (backup.version > VERSION) throw new Problem("file", tr("This file comes from a newer version of the scanner. Update this one to open it."));
  return Object.entries(backup.records).map(([name, record]) => [name, inTodaysForm(name, record)]);
}

/** Whether a record from the file is the same game as the one here, and further on. */
function isFurther(name, theirs, ours) {
  if (kindOf(name) === "solved" || puzzleKey(theirs) !== puzzleKey(ours)) return false;
  if (ours.events) return theirs.events.length > ours.events.length && JSON.stringify(theirs.events.slice(0, ours.events.length)) === JSON.stringify(ours.events);
  const toDo = ({ state }) => (state.score ? -1 : state.rows.join("").split(BLANK).length);
  return toDo(theirs) < toDo(ours);
}

/** Add the file's records to those here. Gives the sentences that say what came of it. */
async function importGames(file) {
  const records = await recordsIn(file);
  const sound = records.filter(([, record]) => record);
  const taken = sound.filter(([name, record]) => !load(name) || isFurther(name, record, load(name)));
  for (const [name, record] of taken) {
    const touched = load(name)?.touched; // A game that is open in some tab follows the record that was touched last.
    save(name, touched ? { ...record, touched: touched + 1 } : record);
  }
  const days = taken.filter(([name]) => kindOf(name) === "solved").length;
  const [kept, unread] = [sound.length - taken.length, records.length - sound.length];
  const counts = { days: trN("{n} solved day", "{n} solved days", days), games: trN("{n} game", "{n} games", taken.length - days) };
  return [
    tr("Imported {days} and {games}.", counts),
    kept && tr("This browser already had its own for {count} more, and keeps that.", { count: kept }),
    unread && trN("{n} record is damaged, or from a newer version, and left out.", "{n} records are damaged, or from a newer version, and left out.", unread),
  ];
}

export function offerBackup(onImport) {
  const [input, note] = [byId("backup-file"), byId("backup-note")];
  byId("backup-export").addEventListener("click", exportGames);
  byId("backup-import").addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const [file] = input.files;
    input.value = "";
    if (!file) return;
    try {
      setVerdict(note, "good", null, ...(await importGames(file)));
    } catch (problem) {
      setVerdict(note, "bad", null, problem.message);
    }
    await onImport();
    note.scrollIntoView({ block: "nearest" });
  });
}
