// One player's game: its saved record, its clock, and the queue of moves on their way to the referee.
// A move shows at once and is saved before it is sent, so neither a slow line nor a reload loses it.

import { call } from "../common/api.js";
import { toast } from "../common/dom.js";
import { isStyle } from "../common/glyphs.js";
import { at, isGrid, sameCell, withCell } from "../common/grid.js";
import { load, names, remove, save } from "./storage.js";

const PREFIX = "game.";
const FINISHED_GAMES_KEPT = 20;
const RETRY_MILLISECONDS = 3000;
// A tap passes through 0 on its way to 1, and that 0 must not count as a placement.
const SECOND_TAP_MILLISECONDS = 900;

const isSound = (record) =>
  isGrid(record.clues) && isGrid(record.state.rows, record.clues) && isStyle(record.style) && record.elapsed >= 0
  && typeof record.title === "string" && typeof record.hash === "string"
  && record.state.violations.every(({ cells }) => cells.every(Array.isArray))
  && record.waiting.every(({ kind, cell }) => kind !== "place" || at(record.clues, cell))
  && record.history.every((changes) => changes.every(([cell]) => at(record.clues, cell)));

/** The cells that differ, each with its symbol before. */
const changesBetween = (before, after) => before.flatMap((line, row) =>
  Array.from(line).flatMap((symbol, column) => (symbol === after[row][column] ? [] : [[[row, column], symbol]])));

export class Game {
  #held = null; // The last move, while a second tap may still replace it.
  #timer = null;
  #sending = false;
  #cutOff = false;
  #since = null;
  onChange = () => {};

  constructor(id, record) {
    Object.assign(this, { id, record });
  }

  static saved(id) {
    const record = load(PREFIX + id, isSound);
    return record && new Game(id, record);
  }

  /** Every saved game, the latest first. */
  static all() {
    const games = names(PREFIX).map((name) => Game.saved(name.slice(PREFIX.length))).filter(Boolean);
    return games.sort((one, other) => other.record.touched - one.record.touched);
  }

  /** `hash` is the address that reopens the game, and `day` its date if it is a daily puzzle. */
  static async start(id, { clues, rows = clues, style, title, hash, competition = false, day = null }) {
    const state = await call("api/play/solo", { clues, style, competition, state: { rows } });
    for (const old of Game.all().filter((game) => game.solved).slice(FINISHED_GAMES_KEPT)) old.forget();
    const startedAt = competition ? Date.now() : null;
    return new Game(id, { clues, style, title, hash, competition, day, state, startedAt, elapsed: 0, waiting: [], history: [] });
  }

  get isNew() {
    return this.record.touched === undefined;
  }

  get solved() {
    return Boolean(this.record.state.score);
  }

  /** The grid with the waiting placements made. */
  get rows() {
    const placements = this.record.waiting.filter(({ kind }) => kind === "place");
    return placements.reduce((rows, { cell, value }) => withCell(rows, cell, value), this.record.state.rows);
  }

  get canUndo() {
    return this.record.history.length + this.record.waiting.length > 0;
  }

  get seconds() {
    const { startedAt, elapsed } = this.record;
    if (startedAt && !this.solved) return Math.max(0, Math.floor((Date.now() - startedAt) / 1000));
    return Math.floor(elapsed);
  }

  /** Call often. Outside competition the clock runs only while the game is on screen. */
  tick(onScreen) {
    const [now, before] = [performance.now(), Math.floor(this.record.elapsed)];
    if (this.solved) return;
    if (this.#since !== null) this.record.elapsed += (now - this.#since) / 1000;
    const changed = Math.floor(this.record.elapsed) !== before || onScreen !== (this.#since !== null);
    this.#since = onScreen ? now : null;
    if (changed) this.#save();
  }

  play(move, { byTap = false } = {}) {
    if (this.solved) return;
    if (byTap && this.#held && sameCell(this.#held.cell, move.cell)) this.record.waiting.pop();
    const timed = { ...move, seconds: this.seconds };
    this.record.waiting.push(timed);
    this.#held = byTap ? timed : null;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#held = null;
      this.send();
    }, SECOND_TAP_MILLISECONDS);
    this.#changed();
    this.send();
  }

  async send() {
    const [move] = this.record.waiting;
    if (this.#sending || !move || move === this.#held) return;
    this.#sending = true;
    try {
      await this.#referee(move);
      if (this.#cutOff) toast(null);
      this.#cutOff = false;
    } catch (problem) {
      if (["offline", "busy"].includes(problem.code)) {
        if (!this.#cutOff) toast("The referee cannot be reached. Play on: your moves are kept, and sent when it is back.");
        this.#cutOff = true;
        return void setTimeout(() => this.send(), RETRY_MILLISECONDS);
      }
      toast(problem.message);
    } finally {
      this.#sending = false;
    }
    this.record.waiting = this.solved ? [] : this.record.waiting.slice(1);
    this.#changed();
    this.send();
  }

  /** Take over what another tab has played, so that the next save here does not undo it. */
  catchUp() {
    const { record } = Game.saved(this.id) ?? {};
    if (this.#sending || !(record?.touched > this.record.touched)) return;
    this.record = record;
    this.#held = null;
    this.onChange();
  }

  forget() {
    remove(PREFIX + this.id);
  }

  async #referee(move) {
    const { clues, style, competition, state, history } = this.record;
    const undoing = move.kind === "undo";
    const rows = undoing ? (history.at(-1) ?? []).reduce((grid, change) => withCell(grid, ...change), state.rows) : null;
    const next = await call("api/play/solo", { clues, style, competition, state, move: { ...move, rows }, seconds: move.seconds });
    const changes = changesBetween(state.rows, next.rows);
    if (undoing) history.pop();
    else if (changes.length) history.push(changes);
    this.record.state = next;
    if (!this.solved) return;
    Object.assign(this.record, { elapsed: move.seconds, history: [] });
    if (this.record.day) save(`solved.${this.record.day}`, { score: next.score.total });
  }

  #changed() {
    this.#save();
    this.onChange();
  }

  #save() {
    this.record.touched = Date.now();
    save(PREFIX + this.id, this.record);
  }
}

/** The dates whose daily puzzle is solved. */
export const solvedDays = () => names("solved.").map((name) => name.slice("solved.".length)).filter((day) => Date.parse(day));
