// The play page's front door. The part of the address after # says which screen is open, so a reload returns to it.

import { byId, reporting, showView } from "../common/dom.js";
import { readPlayLink } from "../common/link.js";
import { tr } from "../common/words.js";
import { showArena } from "./arena.js";
import { showBattle } from "./battle.js";
import { dailyGame, dayOfLink, showCalendar, today } from "./calendar.js";
import { Game } from "./game.js";
import { showHub } from "./hub.js";
import { showOnceStarted } from "./solo.js";

/** A daily puzzle is that day's game, however it came. Entries from paper make it a game of its own that counts for the day. */
async function startGame(id, link) {
  const { clues, signs, rows, arena } = link;
  const day = arena ? null : await dayOfLink(link);
  if (day && String(rows) === String(clues)) return dailyGame(day, link);
  return Game.start(id, { ...link, day, competition: arena, title: arena ? tr("Arena") : signs ? "Tango" : tr("Puzzle") });
}

async function openLink(hash) {
  const link = { ...readPlayLink(hash), hash };
  const { clues, signs, rows, style, arena } = link;
  const id = [arena ? "arena" : "solo", style, clues, rows, ...(signs ?? []).map(({ cells, kind }) => cells + kind).sort()].join(" ");
  const open = async () => {
    const starting = Game.saved(id) ?? startGame(id, link);
    await showOnceStarted(starting);
    if (location.hash === hash) history.replaceState(null, "", `#${(await starting).record.hash.slice(1)}`);
  };
  if (!arena || Game.saved(id)) return open();
  byId("leave-lobby").onclick = reporting(open);
  showView("lobby");
}

function showImported(id) {
  const game = Game.saved(id);
  return game ? showOnceStarted(game) : location.replace("#");
}

// An imported game or match that stands beside the browser's own has its record's name for an address.
const SCREENS = { "": showHub, "#calendar": () => showCalendar(), "#arena": showArena, "#battle": showBattle, "#game": showImported };

const route = reporting(async () => {
  const { hash } = location;
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  try {
    const [screen, which] = hash.split(".");
    if (screen in SCREENS) await SCREENS[screen](which);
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
