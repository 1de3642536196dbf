// Battle: two players at one device. The record is the list of moves, which the referee replays.

import { call } from "../common/api.js";
import { Board } from "../common/board.js";
import { byId, counted, fill, html, reporting, setVerdict, showView, toast } from "../common/dom.js";
import { isStyle, symbolName } from "../common/glyphs.js";
import { BLANK, at, cellName, isGrid, sameCell } from "../common/grid.js";
import { confirmed, onSetUp, points, symbolKeys } from "./parts.js";
import { load, remove, save } from "./storage.js";

const isSound = ({ clues, style, names, moves }) =>
  isGrid(clues) && isStyle(style) && names.length === 2 && moves.every(({ cell, value }) => at(clues, cell) === BLANK && /^[01]$/.test(value));

let battle = null;
let state = null;
let sending = false;

const play = reporting(async (cell, value) => {
  if (sending || state.over || value === BLANK) return;
  if (at(state.rows, cell) !== BLANK) return toast("Choose an empty cell first.");
  const moves = [...battle.moves, { cell, value }];
  sending = true;
  try {
    state = await call("api/play/battle", { clues: battle.clues, moves });
  } finally {
    sending = false;
  }
  toast(null);
  battle.moves = moves;
  save("battle", battle);
  render();
});

const board = new Board(byId("battle-board"), { onTap() {}, onType: play });

function turnText({ player, cell, value, legal, lines_completed: lines, points: earned }) {
  const name = battle.names[player];
  if (!legal) return `${cellName(cell)} is not ${symbolName(battle.style, value)}: ${name} loses ${-earned}.`;
  return `${name} earns ${earned}${lines ? `, completing ${counted(lines, "line")}` : ""}.`;
}

function render() {
  const { rows, turns, scores, over, winner, to_play: toPlay } = state;
  const last = turns.at(-1);
  const role = (cell) => ["entry", "rival"][turns.find((turn) => turn.legal && sameCell(turn.cell, cell))?.player] ?? "clue";
  board.draw((cell) => ({ symbol: at(rows, cell), role: role(cell) }), { wrong: last && !last.legal ? [last.cell] : [] });
  fill(byId("battle-scores"), battle.names.map((name, player) =>
    html("div", { "aria-current": player === (over ? winner : toPlay) }, html("span", {}, name), html("b", {}, points(scores[player])))));
  byId("battle-keys").hidden = over;
  byId("battle-board").classList.toggle("selecting", !over);
  const note = byId("battle-note");
  if (over) setVerdict(note, "good", winner === null ? "A draw!" : `${battle.names[winner]} wins the battle!`, scores.map(points).join(" to "));
  else setVerdict(note, last?.legal === false ? "bad" : "info", `${battle.names[toPlay]} to play`, last ? turnText(last) : "Choose a cell, then its symbol.");
}

export async function showBattle() {
  battle = load("battle", isSound);
  if (!battle) return showView("battle-setup");
  state = await call("api/play/battle", battle).catch((problem) => {
    if (problem.code === "usage") remove("battle"); // Moves that cannot be replayed would block every later battle.
    throw problem;
  });
  board.lay({ rows: battle.clues, style: battle.style });
  fill(byId("battle-keys"), symbolKeys(battle.style, (symbol) => play(board.selected, symbol)));
  render();
  showView("battle-game");
}

onSetUp("battle-form", ({ clues, style, names }) => {
  save("battle", { clues, style, names, moves: [] });
  return showBattle();
});

byId("battle-again").addEventListener("click", async () => {
  if (!state.over && !(await confirmed("This battle is not over. Give it up and start another?"))) return;
  remove("battle");
  showView("battle-setup");
});
