// The play page's first screen: today's puzzle, the games to carry on with, and the ways to the other modes.

import { call } from "../common/api.js";
import { button, byId, fill, html, icon, reporting, showView } from "../common/dom.js";
import { sizeName } from "../common/grid.js";
import { playLink } from "../common/link.js";
import { difficultyName, tr } from "../common/words.js";
import { offerBackup } from "./backup.js";
import { dayName, fetchMonth, streakText, titleOf, today } from "./calendar.js";
import { kindOf } from "./formats.js";
import { Game, solvedDays } from "./game.js";
import { clockText, confirmed, onSetUp } from "./parts.js";
import { load, names, remove } from "./storage.js";

const invitationTo = (isOver) => (isOver ? tr("See the result") : tr("Carry on"));

function listItem(name, record, { href, heading, detail }) {
  const title = titleOf(record, kindOf(name));
  const forget = async () => {
    if (!(await confirmed(tr("Your entries in this game will be lost. Remove it?")))) return;
    remove(name);
    listGames();
  };
  const facts = [title, sizeName(record.clues), detail, record.imported && tr("imported")];
  return html(
    "li", {},
    html("a", { class: "tile", href }, icon("play"), heading, html("span", {}, facts.filter(Boolean).join(" · "))),
    button(icon("close"), forget, { class: "button plain", "aria-label": tr("Remove {title}", { title }) }),
  );
}

const gameItem = ({ id, record, solved, seconds }) =>
  listItem(`game.${id}`, record, { href: `#${record.hash.slice(1)}`, heading: html("b", {}, invitationTo(solved)), detail: clockText(seconds) });

function matchItem(name) {
  const record = load(name);
  if (!record) return null;
  const heading = html("b", {}, invitationTo(false));
  const isOver = ({ over, seats = [] }) => over && seats.every(({ seconds, verified }) => verified || seconds === null);
  // Only the referee knows whether a match is over, and the list does not wait for it.
  call(`api/play/record/${kindOf(name)}`, record).then((ruling) => fill(heading, invitationTo(isOver(ruling))), () => {});
  const players = record.names ?? record.players.map((player) => player.name);
  return listItem(name, record, { href: `#${name}`, heading, detail: players.join(", ") });
}

function invitation(day) {
  if (Game.saved(`day.${day}`)?.solved) return tr("Solved. See your score");
  return solvedDays().includes(day) ? tr("Solved. Play it once more") : tr("Play today’s puzzle");
}

function listGames() {
  fill(byId("play-today"), invitation(today()));
  const games = Game.all().filter((game) => !game.solved || game.record.imported);
  fill(byId("unfinished"), [...names("arena"), ...names("battle")].map(matchItem), games.map(gameItem));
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
