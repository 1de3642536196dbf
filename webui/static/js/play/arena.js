// Arena: the table's device keeps the clock, takes each player's hand-in and shows the standings.

import { download } from "../common/api.js";
import { button, byId, fill, html, icon, reporting, setVerdict, showView } from "../common/dom.js";
import { sizeName } from "../common/grid.js";
import { playLink } from "../common/link.js";
import { difficultyName, listed, tr, trN } from "../common/words.js";
import { takeCode } from "./code.js";
import { examineSheet, showHandIn } from "./hand-in.js";
import { dropSheet, keptSheet } from "./kept-sheets.js";
import { Table } from "./match.js";
import { breakdownTable, clockText, confirmed, ignoreSecondTap, onSetUp, points, share } from "./parts.js";

const table = new Table(render);

function tick() {
  if (!table.record) return;
  const { countdown } = table.record;
  byId("arena-clock").textContent = clockText(countdown ? countdown - table.seconds : table.seconds);
  if (!byId("arena-table").hidden || !byId("hand-in").hidden) {
    if (table.isRunning && countdown && table.seconds >= countdown) table.note("end");
  }
}

function statusText({ seconds, verified, refused }, player) {
  if (verified) return tr("Verified, {time}", { time: clockText(seconds) });
  if (table.unjudged.some((event) => event.player === player)) return tr("Asking the referee…");
  if (seconds !== null) return tr("Stopped at {time}", { time: clockText(seconds) });
  return refused ? tr("Sheet refused, solving again") : tr("Solving");
}

/** A refused sheet may have been misread, and its photo still holds the stopped time. */
const mayCorrect = (seat, player) => Boolean(seat.refused) && seat.refused.photo === keptSheet(table, player)?.photoId;

function actionsOf(seat, player) {
  const examine = (purpose) => examineSheet(table, player, purpose);
  const enterCode = button(tr("Enter code"), () => takeCode(table, player));
  const finish = () => {
    dropSheet(table, player);
    table.note("done", { player });
    examine("verify");
  };
  const solveOn = async () => {
    if (keptSheet(table, player) && !(await confirmed(tr("{name}’s photo and stopped time will be lost. Go back to solving?", seat)))) return;
    dropSheet(table, player);
    table.note("resume", { player });
  };
  if (seat.seconds !== null) {
    return [
      button([icon("camera"), tr("Hand in the sheet")], () => examine("verify"), { class: "button primary" }),
      enterCode,
      table.isRunning && button(tr("Back to solving"), solveOn),
    ];
  }
  const correct = mayCorrect(seat, player) && button(tr("Correct the reading"), () => examine("verify"));
  if (!table.isRunning) return correct;
  return [
    button(tr("Done!"), finish, { class: "button primary" }),
    correct,
    seat.shields_left > 0 && button([icon("shield"), tr("Shield")], () => examine("shield")),
    enterCode,
  ];
}

function playerCard(seat, player) {
  // After the end, a player who had stopped in time can still hand in.
  if (!table.isRunning && (seat.verified || (seat.seconds === null && !mayCorrect(seat, player)))) return null;
  const facts = [
    statusText(seat, player),
    seat.shields_spent && trN("{n} shield spent", "{n} shields spent", seat.shields_spent),
    seat.illegal_placements && trN("{n} fault", "{n} faults", seat.illegal_placements),
  ];
  return html(
    "li", { class: "card stack" },
    html("div", { class: "row spread" }, html("h2", {}, seat.name), html("span", { class: "quiet" }, facts.filter(Boolean).join(" · "))),
    !seat.verified && html("div", { class: "row fill" }, actionsOf(seat, player)),
  );
}

function standingCard({ place, name, seconds, score, wins_match: wins, is_master: master }) {
  const titles = table.awaited.length
    ? [tr("Wins the match, so far"), tr("Master of the Binary Matrix, so far")]
    : [tr("Wins the match"), tr("Master of the Binary Matrix")];
  const honours = [wins && titles[0], master && titles[1]].filter(Boolean);
  return html(
    "li", { class: "card stack" },
    html("div", { class: "row spread" }, html("h2", {}, `${place}. ${name}`), html("b", { class: "clock" }, score ? points(score.total) : "–")),
    html("div", { class: "row" }, honours.map((honour) => html("span", { class: "honour" }, honour))),
    score ? html("details", {}, html("summary", {}, tr("Solved in {time}", { time: clockText(seconds) })), breakdownTable(score))
      : html("p", { class: "quiet" }, table.awaited.includes(name) ? tr("Yet to hand in") : tr("No right grid in time")),
  );
}

function showNote() {
  const [note, { record, ruling, awaited }] = [byId("arena-note"), table];
  if (table.startedAt === null) {
    setVerdict(note, "info", null, tr("Lay a sheet face down before each player. Turn them over as you start the clock."));
  } else if (ruling?.over) {
    const headline = record.countdown && ruling.clock >= record.countdown ? tr("Time is up") : tr("The match is over");
    const late = trN("{names} stopped in time, and can still hand in.", "{names} stopped in time, and can still hand in.", awaited.length, { names: listed(awaited) });
    setVerdict(note, awaited.length ? "doubt" : "good", headline, awaited.length && late);
  } else {
    setVerdict(note, "info", null, !(ruling && table.isRunning) && tr("Asking the referee…"));
  }
}

function render() {
  if (showHandIn(table)) return;
  if (!byId("hand-in").hidden) ignoreSecondTap(byId("arena-table"));
  if (!table.record) return showView("arena-setup");
  const { record: { clues, difficulty, players }, ruling, isRunning } = table;
  const started = table.startedAt !== null;
  fill(byId("arena-title"), tr("Arena"), html("small", {}, `${sizeName(clues)} · ${difficultyName(difficulty)} · ${trN("{n} player", "{n} players", players.length)}`));
  byId("arena-start").hidden = started;
  byId("arena-handouts").hidden = byId("arena-clock").hidden = started && !isRunning;
  byId("arena-end").hidden = !isRunning;
  byId("arena-again").hidden = isRunning;
  fill(byId("arena-players"), started && ruling?.seats.map(playerCard));
  fill(byId("standings"), ruling?.standings.map(standingCard));
  showNote();
  showView("arena-table");
  tick();
}

function objectionToNewArena() {
  const { startedAt, isRunning, unjudged, awaited } = table;
  if (startedAt === null) return tr("This puzzle and its players will be lost, and its printed sheets be of no use. Set a new arena?");
  if (isRunning || unjudged.length) return tr("This match has no result yet. Delete it and set a new arena?");
  if (!awaited.length) return tr("The standings will be lost. Set a new arena?");
  return trN("{names} can still hand in. Delete this match and set a new arena?", "{names} can still hand in. Delete this match and set a new arena?",
    awaited.length, { names: listed(awaited) });
}

export const showArena = () => table.refresh();

onSetUp("arena-form", ({ clues, signs, style, difficulty, countdown, names }) =>
  table.begin({ clues, signs, style, difficulty, countdown: Number(countdown), players: names.map((name) => ({ name })) }));

setInterval(tick, 250);
addEventListener("popstate", () => location.hash.startsWith("#arena") && table.refresh());
byId("arena-print").addEventListener("click", reporting(() => download("api/play/sheets", table.record)));
byId("arena-share").addEventListener("click", () => share(playLink({ ...table.record, arena: true })));
byId("arena-start").addEventListener("click", () => {
  ignoreSecondTap(byId("arena-table"));
  table.note("start");
});
byId("arena-end").addEventListener("click", async () => {
  if (await confirmed(tr("Some players have not handed in. End the match now?"))) table.note("end");
});
byId("arena-again").addEventListener("click", () => table.discard(objectionToNewArena));
