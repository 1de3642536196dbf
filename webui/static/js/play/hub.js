// The play page's first screen: today's puzzle, the games to carry on with, and the ways to the other modes.

import { button, byId, fill, html, icon, reporting, showView } from "../common/dom.js";
import { sizeName } from "../common/grid.js";
import { playLink } from "../common/link.js";
import { difficultyName, tr } from "../common/words.js";
import { offerBackup } from "./backup.js";
import { dayName, fetchMonth, streakText, titleOf, today } from "./calendar.js";
import { Game, solvedDays } from "./game.js";
import { clockText, confirmed, onSetUp } from "./parts.js";

function unfinishedItem(game) {
  const { clues, hash } = game.record;
  const title = titleOf(game.record);
  const forget = async () => {
    if (!(await confirmed(tr("Your entries in this game will be lost. Remove it?")))) return;
    game.forget();
    listGames();
  };
  return html(
    "li", {},
    html("a", { class: "tile", href: `#${hash.slice(1)}` }, icon("play"), html("b", {}, tr("Carry on")),
      html("span", {}, `${title} · ${sizeName(clues)} · ${clockText(game.seconds)}`)),
    button(icon("close"), forget, { class: "button plain", "aria-label": tr("Remove {title}", { title }) }),
  );
}

function invitation(day) {
  if (Game.saved(`day.${day}`)?.solved) return tr("Solved. See your score");
  return solvedDays().includes(day) ? tr("Solved. Play it once more") : tr("Play today’s puzzle");
}

function listGames() {
  fill(byId("play-today"), invitation(today()));
  fill(byId("unfinished"), Game.all().filter((game) => !game.solved).map(unfinishedItem));
}

export async function showHub() {
  const day = today();
  fill(byId("today-date"), dayName(day));
  fill(byId("today-facts"));
  byId("play-today").href = `#day=${day}`;
  listGames();
  showView("hub");
  const { streak, days } = await fetchMonth(day);
  const { size, difficulty } = days.find((entry) => entry.day === day);
  fill(byId("today-facts"), `${size}×${size} · ${difficultyName(difficulty)} · ${streakText(streak)}`);
}

onSetUp("new-game", (puzzle) => location.assign(playLink(puzzle)));
offerBackup(reporting(showHub));
