// Arena: the table's device keeps the clock, takes each player's hand-in and shows the standings.

import { call, download } from "../common/api.js";
import { button, byId, counted, fill, html, icon, reporting, setVerdict, showView } from "../common/dom.js";
import { isStyle } from "../common/glyphs.js";
import { isGrid, sizeName } from "../common/grid.js";
import { playLink } from "../common/link.js";
import { readResultCode } from "./code.js";
import { examineSheet } from "./hand-in.js";
import { breakdownTable, clockText, confirmed, onSetUp, points, share } from "./parts.js";
import { load, remove, save } from "./storage.js";

const isSound = ({ clues, style, countdown, players }) =>
  isGrid(clues) && isStyle(style) && countdown >= 0 && players.length > 1 && players.every(({ name }) => typeof name === "string");

let arena = null;

const isRunning = () => Boolean(arena?.startedAt) && arena.endedAfter === null;

function seconds() {
  if (!isRunning()) return arena.endedAfter ?? 0;
  return Math.min(Math.max(0, Math.floor((Date.now() - arena.startedAt) / 1000)), arena.countdown || Infinity);
}

/** Change a player or the arena, save, and redraw. */
const update = reporting((target, changes) => {
  Object.assign(target, changes);
  if (isRunning() && arena.players.every(({ verified }) => verified)) arena.endedAfter = seconds();
  save("arena", arena);
  return render();
});

function tick() {
  if (!arena) return;
  byId("arena-clock").textContent = clockText(arena.countdown ? arena.countdown - seconds() : seconds());
  if (isRunning() && arena.countdown && seconds() >= arena.countdown) update(arena, { endedAfter: arena.countdown });
}

function takeCode(player) {
  const form = byId("code-form");
  form.reset();
  setVerdict(byId("code-trouble"), "bad");
  form.onsubmit = (event) => {
    event.preventDefault();
    try {
      update(player, { ...readResultCode(arena.clues, form.elements.code.value), verified: true });
      byId("coding").close();
    } catch (problem) {
      setVerdict(byId("code-trouble"), "bad", null, problem.message);
    }
  };
  byId("coding").showModal();
}

function playerCard(player) {
  const stopped = player.seconds !== null;
  const examine = () => examineSheet(arena, player, (changes) => update(player, changes));
  const finish = () => {
    update(player, { seconds: seconds() });
    examine();
  };
  const standing = player.verified ? `Verified, ${clockText(player.seconds)}`
    : stopped ? `Stopped at ${clockText(player.seconds)}` : isRunning() ? "Solving" : "Not finished";
  const actions = [
    isRunning() && !stopped && button("Done!", finish, { class: "button primary" }),
    stopped && button([icon("camera"), "Hand in the sheet"], examine, { class: "button primary" }),
    isRunning() && !stopped && button([icon("shield"), "Shield"], examine),
    button("Enter code", () => takeCode(player)),
  ];
  const spent = player.shields_spent ? ` · ${counted(player.shields_spent, "shield")} spent` : "";
  return html(
    "li", { class: "card stack" },
    html("div", { class: "row spread" }, html("h2", {}, player.name), html("span", { class: "quiet" }, standing + spent)),
    !player.verified && html("div", { class: "row fill" }, actions),
  );
}

function standingCard({ place, name, seconds: time, score, wins_match: wins, is_master: master }) {
  const honours = [wins && "Wins the match", master && "Master of the Binary Matrix"].filter(Boolean);
  return html(
    "li", { class: "card stack" },
    html("div", { class: "row spread" }, html("h2", {}, `${place}. ${name}`), html("b", { class: "clock" }, score ? points(score.total) : "–")),
    html("div", { class: "row" }, honours.map((honour) => html("span", { class: "honour" }, honour))),
    score ? html("details", {}, html("summary", {}, `Solved in ${clockText(time)}`), breakdownTable(score))
      : html("p", { class: "quiet" }, "No right grid in time"),
  );
}

async function render() {
  const { clues, difficulty, countdown, startedAt, endedAfter, players } = arena;
  const over = endedAfter !== null;
  fill(byId("arena-title"), "Arena", html("small", {}, `${sizeName(clues)} · ${difficulty} · ${counted(players.length, "player")}`));
  byId("arena-start").hidden = Boolean(startedAt);
  byId("arena-handouts").hidden = byId("arena-clock").hidden = over;
  byId("arena-end").hidden = !isRunning();
  byId("arena-again").hidden = isRunning();
  // After the end, a player who had stopped in time can still hand in.
  fill(byId("arena-players"), startedAt && players.filter(({ verified }) => !(over && verified)).map(playerCard));
  tick();
  const note = byId("arena-note");
  if (!startedAt) setVerdict(note, "info", null, "Lay a sheet face down before each player. Turn them over as you start the clock.");
  else if (!over) setVerdict(note, "info");
  else setVerdict(note, "good", countdown && endedAfter >= countdown ? "Time is up" : "The match is over");
  fill(byId("standings"), over && (await call("api/play/rank", arena)).standings.map(standingCard));
}

export async function showArena() {
  arena = load("arena", isSound);
  if (!arena) return showView("arena-setup");
  showView("arena-table");
  await render();
}

onSetUp("arena-form", ({ clues, style, difficulty, countdown, names }) => {
  const players = names.map((name) => ({ name, seconds: null, verified: false, shields_spent: 0, illegal_placements: 0 }));
  save("arena", { clues, style, difficulty, countdown: Number(countdown), players, startedAt: null, endedAfter: null });
  return showArena();
});

setInterval(tick, 250);
byId("arena-print").addEventListener("click", reporting(() => download("api/play/sheets", arena)));
byId("arena-share").addEventListener("click", () => share(playLink({ ...arena, arena: true })));
byId("arena-start").addEventListener("click", () => update(arena, { startedAt: Date.now() }));
byId("arena-end").addEventListener("click", async () => {
  if (await confirmed("Some players have not handed in. End the match now?")) update(arena, { endedAfter: seconds() });
});
byId("arena-again").addEventListener("click", () => {
  remove("arena");
  arena = null;
  showView("arena-setup");
});
