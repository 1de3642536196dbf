// The play page's front door. The part of the address after # says which screen is open, so a reload returns to it.

import { button, byId, fill, html, icon, reporting, showView } from "../common/dom.js";
import { sizeName } from "../common/grid.js";
import { playLink, readPlayLink } from "../common/link.js";
import { showArena } from "./arena.js";
import { showBattle } from "./battle.js";
import { dailyGame, dayName, fetchMonth, showCalendar, streakText, today } from "./calendar.js";
import { Game, solvedDays } from "./game.js";
import { clockText, confirmed, onSetUp } from "./parts.js";
import { showGame } from "./solo.js";

function unfinishedItem(game) {
  const { title, clues, hash } = game.record;
  const forget = async () => {
    if (!(await confirmed("Your entries in this game will be lost. Remove it?"))) return;
    game.forget();
    listUnfinished();
  };
  return html(
    "li", {},
    html("a", { class: "tile", href: `#${hash.slice(1)}` }, icon("play"), html("b", {}, "Carry on"),
      html("span", {}, `${title} · ${sizeName(clues)} · ${clockText(game.seconds)}`)),
    button(icon("close"), forget, { class: "button plain", "aria-label": `Remove ${title}` }),
  );
}

function listUnfinished() {
  fill(byId("unfinished"), Game.all().filter((game) => !game.solved).map(unfinishedItem));
}

async function showHub() {
  const day = today();
  fill(byId("today-date"), dayName(day));
  byId("play-today").href = `#day=${day}`;
  fill(byId("play-today"), solvedDays().includes(day) ? "Solved. See your score" : "Play today’s puzzle");
  listUnfinished();
  showView("hub");
  const { streak, days } = await fetchMonth(day);
  const { size, difficulty } = days.find((entry) => entry.day === day);
  fill(byId("today-facts"), `${size}×${size} · ${difficulty} · ${streakText(streak)}`);
}

async function openLink(hash) {
  const { clues, rows, style, arena } = readPlayLink(hash);
  const id = [arena ? "arena" : "solo", style, clues, rows].join(" ");
  const start = () => Game.start(id, { clues, rows, style, hash, competition: arena, title: arena ? "Arena" : "Puzzle" });
  const saved = Game.saved(id);
  if (saved || !arena) return showGame(saved ?? (await start()));
  byId("leave-lobby").onclick = reporting(async () => showGame(await start()));
  showView("lobby");
}

const SCREENS = { "": showHub, "#calendar": showCalendar, "#arena": showArena, "#battle": showBattle };

const route = reporting(async () => {
  const { hash } = location;
  try {
    if (hash in SCREENS) await SCREENS[hash]();
    else if (hash.startsWith("#day=")) showGame(await dailyGame(hash.slice("#day=".length)));
    else await openLink(hash);
  } catch (problem) {
    history.replaceState(null, "", "#");
    if (hash) await showHub();
    throw problem;
  }
});

onSetUp("new-game", (puzzle) => location.assign(playLink(puzzle)));
addEventListener("hashchange", route);
route();
