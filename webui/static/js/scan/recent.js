// The scans on this device, listed on the start page.

import { button, byId, fill, html, icon, keepingFocus, reporting } from "../common/dom.js";
import { sizeName } from "../common/grid.js";
import { LANGUAGE, tr, trN } from "../common/words.js";
import { Draft } from "./draft.js";
import { go, pileAddress, scanAddress } from "./navigation.js";
import { withPilesAsOne } from "./pile.js";
import { Scan, isNewer } from "./scan.js";

const SHOWN_AT_FIRST = 3;
const ALL = "all";

let records = [];
let showsAll = false;
let doomed = null; // The id of the scan whose deletion is being asked about, or ALL.

function summary(record) {
  if (isNewer(record)) return tr("From a newer version");
  if (record.members) return trN("A list of {n} file", "A list of {n} files", record.members.filter(({ pile }) => !pile.removed).length);
  try {
    const drafts = record.puzzles.map((puzzle) => new Draft(puzzle));
    if (!drafts.length) return record.report ? tr("No puzzle found") : tr("Not read yet");
    const changed = drafts.reduce((sum, draft) => sum + draft.changedCells, 0);
    const what = drafts.length > 1 ? trN("{n} puzzle", "{n} puzzles", drafts.length) : sizeName(drafts[0].scanned.rows);
    return changed ? `${what} · ${trN("{n} cell changed", "{n} cells changed", changed)}` : what;
  } catch {
    return tr("Damaged");
  }
}

function askAbout(id) {
  const from = id ?? doomed;
  doomed = id;
  render();
  byId("recent").querySelector(`[data-key="${CSS.escape(`delete-${from}`)}"]`)?.focus();
}

// Keep lies where the button that asked was, so that a double tap deletes nothing.
function question(words, chosen) {
  const remove = reporting(async () => {
    await Promise.all(chosen.flatMap((record) => record.members ?? record).map(Scan.remove));
    await listRecent();
    document.querySelector(records.length ? "#recent-title" : "#start h1").focus({ preventScroll: true });
  });
  return html(
    "div", { class: "question", role: "group", "aria-label": words }, html("p", {}, words),
    button(tr("Delete"), remove), button(tr("Keep"), () => askAbout(null), { "data-key": `delete-${doomed}` }),
  );
}

function item(record) {
  const { id, name, taken, thumbnail } = record;
  if (id === doomed) return html("li", {}, question(record.members ? tr("Delete the whole list?") : tr("Delete this scan?"), [record]));
  const when = new Date(taken).toLocaleString(LANGUAGE, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  const face = [
    thumbnail ? html("img", { src: thumbnail, alt: "" }) : icon("grid"),
    html("b", {}, summary(record)),
    html("span", { class: "quiet" }, `${when} · `, html("bdi", {}, name)),
  ];
  return html(
    "li", {},
    button(face, () => go(record.members ? pileAddress(record.pile) : scanAddress(record)), { class: "scan", "data-key": `open-${id}` }),
    button(icon("close"), () => askAbout(id), { class: "button plain", "aria-label": tr("Delete {name}", { name }), "data-key": `delete-${id}` }),
  );
}

function footer() {
  if (doomed === ALL) return question(tr("Delete all {count}?", { count: records.length }), records);
  if (records.length <= SHOWN_AT_FIRST) return null;
  const toggle = () => {
    showsAll = !showsAll;
    render();
  };
  return [
    button(showsAll ? tr("Show fewer") : tr("Show all {count}", { count: records.length }), toggle, { class: "button plain", "data-key": "more" }),
    button(tr("Delete all"), () => askAbout(ALL), { class: "button plain", "data-key": `delete-${ALL}` }),
  ];
}

function render() {
  byId("recent").hidden = !records.length;
  keepingFocus(() => {
    fill(byId("recent-list"), (showsAll ? records : records.slice(0, SHOWN_AT_FIRST)).map(item));
    fill(byId("recent-footer"), footer());
  });
}

export async function listRecent() {
  [records, doomed] = [withPilesAsOne(await Scan.records()), null];
  render();
}
