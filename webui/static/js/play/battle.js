// Battle: two players at one device.

import { Board } from "../common/board.js";
import { byId, fill, html, setVerdict, showView, toast } from "../common/dom.js";
import { symbolName } from "../common/glyphs.js";
import { BLANK, at, cellName, sameCell } from "../common/grid.js";
import { puzzleKey } from "../common/signs.js";
import { tr, trN } from "../common/words.js";
import { Match } from "./match.js";
import { onSetUp, points, symbolKeys } from "./parts.js";

const battle = new Match("battle", render);
const board = new Board(byId("battle-board"), { onTap() {}, onType: play });
let laid = null;

async function play(cell, value) {
  const { ruling } = battle;
  if (!ruling || battle.unjudged.length || ruling.over || value === BLANK) return;
  if (at(ruling.rows, cell) !== BLANK) toast(tr("Choose an empty cell first."));
  else toast(await battle.add({ turn: ruling.turns.length, cell, value }));
}

function turnText({ player, cell, value, legal, lines_completed: lines, points: earned }) {
  const { names, style } = battle.record;
  const facts = { name: names[player], points: Math.abs(earned), cell: cellName(cell), symbol: symbolName(style, value) };
  if (!legal) return tr("{cell} is not {symbol}: {name} loses {points}.", facts);
  if (!lines) return tr("{name} earns {points}.", facts);
  return trN("{name} earns {points}, completing {n} line.", "{name} earns {points}, completing {n} lines.", lines, facts);
}

function showNote() {
  const [note, { names }] = [byId("battle-note"), battle.record];
  if (!battle.ruling || battle.unjudged.length) return setVerdict(note, "info", tr("Asking the referee…"));
  const { turns, scores, over, winner, to_play: toPlay } = battle.ruling;
  const last = turns.at(-1);
  const [high, low] = [...scores].sort((one, other) => other - one).map(points);
  const result = tr("{high} to {low}", { high, low });
  if (over) setVerdict(note, "good", winner === null ? tr("A draw!") : tr("{name} wins the battle!", { name: names[winner] }), result);
  else setVerdict(note, last?.legal === false ? "bad" : "info", tr("{name} to play", { name: names[toPlay] }), last ? turnText(last) : tr("Choose a cell, then its symbol."));
}

function lay(record) {
  const { clues, signs, style } = record;
  if (laid === puzzleKey(record) + style) return;
  laid = puzzleKey(record) + style;
  board.lay({ rows: clues, signs, style });
  fill(byId("battle-keys"), symbolKeys(style, (symbol) => play(board.selected, symbol)));
}

function render() {
  const { record, ruling } = battle;
  if (!record) return showView("battle-setup");
  lay(record);
  const { rows = record.clues, turns = [], scores, over = false, winner, to_play: toPlay } = ruling ?? {};
  const last = turns.at(-1);
  const role = (cell) => ["entry", "rival"][turns.find((turn) => turn.legal && sameCell(turn.cell, cell))?.player] ?? "clue";
  board.draw((cell) => ({ symbol: at(rows, cell), role: role(cell) }), { wrong: last && !last.legal ? [last.cell] : [] });
  fill(byId("battle-scores"), record.names.map((name, player) => html(
    "div", { "aria-current": player === (over ? winner : toPlay) },
    html("span", {}, name), html("b", {}, scores && points(scores[player])),
  )));
  byId("battle-keys").hidden = over;
  byId("battle-board").classList.toggle("selecting", !over);
  byId("battle-board").setAttribute("aria-busy", !ruling || battle.unjudged.length > 0);
  showNote();
  showView("battle-game");
}

export const showBattle = () => battle.refresh();

onSetUp("battle-form", ({ clues, signs, style, names }) => battle.begin({ clues, signs, style, names }));
byId("battle-again").addEventListener("click", () =>
  battle.discard(() => (battle.ruling?.over ? tr("The result will be lost. Start another battle?") : tr("This battle is not over. Give it up and start another?"))));
