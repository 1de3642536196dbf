// The play page's front door. The part of the address after # says which screen is open, so a reload returns to it.

import { byId, reporting, showView } from "../common/dom.js";
import { readPlayLink } from "../common/link.js";
import { tr } from "../common/words.js";
import { showArena } from "./arena.js";
import { showBattle } from "./battle.js";
import { dailyGame, showCalendar, today } from "./calendar.js";
import { Game } from "./game.js";
import { showHub } from "./hub.js";
import { showOnceStarted } from "./solo.js";

async function openLink(hash) {
  const { clues, signs, rows, style, arena } = readPlayLink(hash);
  const id = [arena ? "arena" : "solo", style, clues, rows, ...(signs ?? []).map(({ cells, kind }) => cells + kind).sort()].join(" ");
  const setting = { clues, signs, rows, style, hash, competition: arena, title: arena ? tr("Arena") : signs ? "Tango" : tr("Puzzle") };
  const open = () => showOnceStarted(Game.saved(id) ?? Game.start(id, setting));
  if (!arena || Game.saved(id)) return open();
  byId("leave-lobby").onclick = reporting(open);
  showView("lobby");
}

const SCREENS = { "": showHub, "#calendar": showCalendar, "#arena": showArena, "#battle": showBattle };

const route = reporting(async () => {
  const { hash } = location;
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  try {
    if (hash in SCREENS) await SCREENS[hash]();
    else if (hash.startsWith("#day=")) await showOnceStarted(dailyGame(hash.slice("#day=".length)));
    else await openLink(hash);
  } catch (problem) {
    if (hash && hash === location.hash) {
      history.replaceState(null, "", "#");
      await showHub();
    }
    throw problem;
  }
});

let day = today();
setInterval(() => {
  if (day !== today() && ["", "#calendar"].includes(location.hash)) route();
  day = today();
}, 1000);

addEventListener("hashchange", route);
route();
