// One player's game: its saved record, its clock, and the queue of moves on their way to the referee.
// A move shows at once and is saved before it is sent, so neither a slow line nor a reload loses it.
// A tap steps through the symbols, so a tapped symbol is on trial: it counts as placed only once a move is made elsewhere.

import { call } from "../common/api.js";
import { toast } from "../common/dom.js";
import { includesCell, sameCell, withCell } from "../common/grid.js";
import { isDay } from "../common/link.js";
import { tr } from "../common/words.js";
import { drawDeviceNumber } from "./code.js";
import { Retry } from "./retry.js";
import { load, names, remove, save } from "./storage.js";

const PREFIX = "game.";
const FINISHED_GAMES_KEPT = 20; // Besides the daily ones, which the calendar shows for good.
// A tap is held back for so long, lest the symbol that a double tap passes through flash red.
const SECOND_TAP_MILLISECONDS = 600;

const isSpend = ({ kind }) => kind === "spend";

/** The cells that differ, each with its symbol before. */
const changesBetween = (before, after) => before.flatMap((line, row) =>
  Array.from(line).flatMap((symbol, column) => (symbol === after[row][column] ? [] : [[[row, column], symbol]])));

export class Game {
  #held = null; // The last move, while a second tap may still replace it.
  #timer = null;
  #sending = false;
  #retry = new Retry(tr("The referee cannot be reached. Play on: your moves are kept, and sent when it is back."));
  #since = null;
  onChange = () => {};

  constructor(id, record) {
    Object.assign(this, { id, record });
  }

  static saved(id) {
    const record = load(PREFIX + id);
    return record && new Game(id, record);
  }

  /** Every saved game, the latest first. */
  static all() {
    const games = names(PREFIX).map((name) => Game.saved(name.slice(PREFIX.length))).filter(Boolean);
    return games.sort((one, other) => other.record.touched - one.record.touched);
  }

  /** `hash` is the address that reopens the game, and `day` its date if it is a daily puzzle. */
  static async start(id, { clues, signs, rows = clues, style, title, hash, competition = false, countdown = 0, day = null, isReplay = false }) {
    const state = await call("api/play/solo", { clues, signs, style, competition, state: { rows } });
    for (const old of Game.all().filter((game) => game.solved && !game.record.day).slice(FINISHED_GAMES_KEPT)) old.forget();
    const startedAt = competition ? Date.now() : null;
    const setting = { clues, signs, style, title, hash, competition, countdown, day, isReplay, startedAt, begunOnPaper: String(state.rows) !== String(clues) };
    return new Game(id, { ...setting, device: drawDeviceNumber(), state, elapsed: 0, waiting: [], history: [] });
  }

  get isNew() {
    return this.record.touched === undefined;
  }

  get solved() {
    return Boolean(this.record.state.score);
  }

  /** Whether the grid came from paper with nothing left to do. */
  get cameSolved() {
    return this.solved && this.record.begunOnPaper && !this.record.played;
  }

  get awaitsShield() {
    return this.record.waiting.some(isSpend);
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

  /** In a sprint, the seconds until it ends. */
  get secondsLeft() {
    return this.record.countdown && !this.solved ? Math.max(0, this.record.countdown - this.seconds) : null;
  }

  /** Call often. Outside competition the clock runs only while the game is on screen. */
  tick(onScreen) {
    this.catchUp();
    const [now, before] = [performance.now(), Math.floor(this.record.elapsed)];
    if (this.solved) return;
    if (this.#since !== null) this.record.elapsed += (now - this.#since) / 1000;
    const changed = Math.floor(this.record.elapsed) !== before || onScreen !== (this.#since !== null);
    this.#since = onScreen ? now : null;
    if (changed) this.#save();
  }

  play(move, { byTap = false } = {}) {
    if (this.solved || this.secondsLeft === 0) return;
    if (move.cell && this.#held && sameCell(this.#held.cell, move.cell)) this.record.waiting.pop();
    const timed = { ...move, seconds: this.seconds, firm: !byTap, beforeAid: this.awaitsShield };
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

  /** Pencil marks, in order, each as {cell, value}; null puts the pencil down. The referee never sees them. */
  sketch(marks) {
    this.record.pencil = marks;
    this.#changed();
  }

  async send() {
    const [move] = this.record.waiting;
    if (this.#sending || !move || move === this.#held) return;
    this.#sending = true;
    try {
      if (isSpend(move) && move.shield === this.record.state.aid?.shield) toast(tr("That help is already on screen, so no shield was spent."));
      else await this.#referee(move);
    } catch (problem) {
      if (this.#retry.after(problem, () => this.send())) return this.#withdrawShields();
      toast(problem.message);
    } finally {
      this.#sending = false;
    }
    this.record.waiting = this.solved ? [] : this.record.waiting.slice(1);
    this.#changed();
    this.send();
  }

  /** Take over what another tab has played or an import has brought, so that the next save here does not undo it. */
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

  /** Help that came minutes later would be for a grid long gone. */
  #withdrawShields() {
    if (!this.awaitsShield) return;
    this.record.waiting = this.record.waiting.filter((move) => !isSpend(move));
    toast(tr("The referee cannot be reached, so no shield was spent. Your moves are kept."));
    this.#changed();
  }

  async #referee(move) {
    const { clues, signs, style, competition, begunOnPaper, state, history, trial } = this.record;
    const undoing = move.kind === "undo";
    const passesThrough = Boolean(trial) && move.kind === "place" && sameCell(trial.cell, move.cell);
    const leavesFault = Boolean(trial?.illegal) && !passesThrough && !undoing;
    const faults = state.illegal_placements + leavesFault;
    const rows = undoing ? (history.at(-1) ?? []).reduce((grid, change) => withCell(grid, ...change), state.rows) : null;
    const next = await call("api/play/solo", {
      clues, signs, style, competition, begun_on_paper: begunOnPaper,
      state: { ...state, illegal_placements: faults }, move: { ...move, rows }, seconds: move.seconds,
    });
    this.#retry.succeeded();
    const changes = changesBetween(state.rows, next.rows);
    if (passesThrough && !changes.length) return;

    // One Undo takes back a whole run of taps, unless the run ended where it began.
    if (undoing) history.pop();
    else if (changes.length && !(passesThrough && history.at(-1)?.[0][1] !== move.value)) history.push(changes);

    const illegal = next.illegal_placements > faults;
    const onTrial = move.kind === "place" && !move.firm && !competition && changes.length > 0;
    if (leavesFault) this.record.lastFault = trial.cell;
    if (illegal && !onTrial) this.record.lastFault = move.cell;
    if (onTrial) next.illegal_placements = faults;
    if (move.beforeAid && !(move.cell && includesCell(state.aid?.cells, move.cell))) next.aid ??= state.aid;
    Object.assign(this.record, { state: next, trial: onTrial ? { cell: move.cell, illegal } : null, played: true });
    if (this.solved) this.#finish(move.seconds);
  }

  #finish(seconds) {
    const { day, state, isReplay } = this.record;
    Object.assign(this.record, { elapsed: seconds, history: [] });
    if (day && (isReplay || !solvedDays().includes(day))) save(`solved.${day}`, { score: state.score.total });
  }

  #changed() {
    this.#save();
    this.onChange();
  }

  #save() {
    this.record.touched = Math.max(Date.now(), (this.record.touched ?? 0) + 1);
    save(PREFIX + this.id, this.record);
  }
}

/** The dates whose daily puzzle is solved. */
export const solvedDays = () => names("solved.").map((name) => name.slice("solved.".length)).filter(isDay);

/** 0 for a day that is not solved. */
export const dayScore = (day) => Math.max(Game.saved(`day.${day}`)?.record.state.score?.total ?? 0, load(`solved.${day}`)?.score ?? 0);
