// Arena: the table's device keeps the clock, takes each player's hand-in and shows the standings.

import { download } from "../common/api.js";
import { button, byId, counted, fill, html, icon, reporting, setVerdict, showView } from "../common/dom.js";
import { sizeName } from "../common/grid.js";
import { playLink } from "../common/link.js";
import { takeCode } from "./code-entry.js";
import { examineSheet, followRuling } from "./hand-in.js";
import { breakdownTable, clockText, confirmed, ignoreSecondTap, onSetUp, points, share } from "./parts.js";
import { Table } from "./table.js";

const table = new Table(render);
const listed = (names) => new Intl.ListFormat("en-GB").format(names);

function tick() {
  if (!table.record) return;
  const { countdown } = table.record;
  byId("arena-clock").textContent = clockText(countdown ? countdown - table.seconds : table.seconds);
  if (!byId("arena-table").hidden || !byId("hand-in").hidden) {
    if (table.isRunning && countdown && table.seconds >= countdown) table.note("end");
  }
}

function statusText({ seconds, verified, refused }, player) {
  if (verified) return `Verified, ${clockText(seconds)}`;
  if (table.unjudged.some((event) => event.player === player)) return "Asking the referee…";
  if (seconds !== null) return `Stopped at ${clockText(seconds)}`;
  return refused ? "Sheet refused, solving again" : "Solving";
}

function actionsOf(seat, player) {
  const examine = (purpose) => examineSheet(table, player, { purpose, onLeave: showTable });
  const enterCode = button("Enter code", () => takeCode(table, player));
  const finish = () => {
    table.note("done", { player });
    examine("verify");
  };
  if (seat.seconds !== null) {
    return [
      button([icon("camera"), "Hand in the sheet"], () => examine("verify"), { class: "button primary" }),
      enterCode,
      table.isRunning && button("Back to solving", () => table.note("resume", { player })),
    ];
  }
  return [
    button("Done!", finish, { class: "button primary" }),
    seat.shields_left > 0 && button([icon("shield"), "Shield"], () => examine("shield")),
    enterCode,
  ];
}

function playerCard(seat, player) {
  // After the end, a player who had stopped in time can still hand in.
  if (!table.isRunning && (seat.verified || seat.seconds === null)) return null;
  const facts = [
    statusText(seat, player),
    seat.shields_spent && `${counted(seat.shields_spent, "shield")} spent`,
    seat.illegal_placements && counted(seat.illegal_placements, "fault"),
  ];
  return html(
    "li", { class: "card stack" },
    html("div", { class: "row spread" }, html("h2", {}, seat.name), html("span", { class: "quiet" }, facts.filter(Boolean).join(" · "))),
    !seat.verified && html("div", { class: "row fill" }, actionsOf(seat, player)),
  );
}

function standingCard({ place, name, seconds, score, wins_match: wins, is_master: master }) {
  const honours = [wins && "Wins the match", master && "Master of the Binary Matrix"].filter(Boolean);
  const proviso = table.awaited.length ? ", so far" : "";
  return html(
    "li", { class: "card stack" },
    html("div", { class: "row spread" }, html("h2", {}, `${place}. ${name}`), html("b", { class: "clock" }, score ? points(score.total) : "–")),
    html("div", { class: "row" }, honours.map((honour) => html("span", { class: "honour" }, honour + proviso))),
    score ? html("details", {}, html("summary", {}, `Solved in ${clockText(seconds)}`), breakdownTable(score))
      : html("p", { class: "quiet" }, table.awaited.includes(name) ? "Yet to hand in" : "No right grid in time"),
  );
}

function showNote() {
  const [note, { record, ruling, awaited }] = [byId("arena-note"), table];
  if (table.startedAt === null) {
    setVerdict(note, "info", null, "Lay a sheet face down before each player. Turn them over as you start the clock.");
  } else if (ruling?.over) {
    const headline = record.countdown && ruling.clock >= record.countdown ? "Time is up" : "The match is over";
    setVerdict(note, awaited.length ? "doubt" : "good", headline, awaited.length && `${listed(awaited)} stopped in time, and can still hand in.`);
  } else {
    setVerdict(note, "info", null, !(ruling && table.isRunning) && "Asking the referee…");
  }
}

function render() {
  if (followRuling()) return;
  if (!table.record) return showView("arena-setup");
  const { record: { clues, difficulty, players }, ruling, isRunning } = table;
  const started = table.startedAt !== null;
  fill(byId("arena-title"), "Arena", html("small", {}, `${sizeName(clues)} · ${difficulty} · ${counted(players.length, "player")}`));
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

function showTable() {
  ignoreSecondTap(byId("arena-table"));
  render();
}

function objectionToNewArena() {
  if (table.startedAt === null) return null;
  if (table.isRunning || table.unjudged.length) return "This match has no result yet. Delete it and set a new arena?";
  return table.awaited.length > 0 && `${listed(table.awaited)} can still hand in. Delete this match and set a new arena?`;
}

export const showArena = () => table.refresh();

onSetUp("arena-form", ({ clues, signs, style, difficulty, countdown, names }) =>
  table.begin({ clues, signs, style, difficulty, countdown: Number(countdown), players: names.map((name) => ({ name })) }));

setInterval(tick, 250);
byId("arena-print").addEventListener("click", reporting(() => download("api/play/sheets", table.record)));
byId("arena-share").addEventListener("click", () => share(playLink({ ...table.record, arena: true })));
byId("arena-start").addEventListener("click", () => {
  table.note("start");
  showTable();
});
byId("arena-end").addEventListener("click", async () => {
  if (await confirmed("Some players have not handed in. End the match now?")) table.note("end");
});
byId("arena-again").addEventListener("click", () => table.discard(objectionToNewArena));
