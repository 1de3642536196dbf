// Each kind of stored record: its version, the check of its shape, and the way up from the version before.
// A record with signs says one version more, since a release that knows none would play another puzzle.

import { attempt } from "../common/dom.js";
import { isStyle } from "../common/glyphs.js";
import { BLANK, at, isGrid } from "../common/grid.js";
import { areSigns } from "../common/signs.js";

const isText = (value) => typeof value === "string";
const isPuzzle = ({ clues, signs = [], style }) => isGrid(clues) && areSigns(signs, clues) && isStyle(style);

const game = {
  version: 1,
  isSound: (record) =>
    isPuzzle(record) && isGrid(record.state.rows, record.clues) && record.elapsed >= 0
    && isText(record.title) && isText(record.hash)
    && record.state.violations.every(({ cells }) => cells.every(Array.isArray))
    && record.waiting.every(({ kind, cell }) => kind !== "place" || at(record.clues, cell))
    && (record.pencil ?? []).every(({ cell, value }) => at(record.clues, cell) === BLANK && /^[01]$/.test(value))
    && record.history.every((changes) => changes.every(([cell]) => at(record.clues, cell))),
};

const solved = { version: 1, isSound: ({ score }) => score >= 0 };

const arena = {
  version: 2,
  isSound: (record) =>
    isPuzzle(record) && record.countdown >= 0 && record.players.length > 1 && record.players.every(({ name }) => isText(name))
    && record.events.every((event) => isText(event.kind) && event.at >= 0),
  // Version 1 kept each player's totals, and not how they came about.
  upgrade: ({ startedAt, endedAfter, players, ...setting }) => ({
    ...setting,
    players: players.map(({ name }) => ({ name })),
    events: !startedAt ? [] : [
      { kind: "start", at: startedAt },
      ...(endedAfter === null ? [] : [{ kind: "end", at: startedAt + endedAfter * 1000 }]),
      ...players.map(({ name, ...totals }, player) => ({ ...totals, kind: "carried-over", at: startedAt, player })),
    ],
  }),
};

const battle = {
  version: 2,
  isSound: (record) =>
    isPuzzle(record) && record.names.length === 2
    && record.events.every(({ turn, cell, value }) => turn >= 0 && at(record.clues, cell) === BLANK && /^[01]$/.test(value)),
  upgrade: ({ moves, ...setting }) => ({ ...setting, events: moves.map((move, turn) => ({ ...move, turn, carried_over: true })) }),
};

const FORMATS = new Map(Object.entries({ game, solved, arena, battle }));

/** A record's name is its kind, and after a dot which one of that kind it is. */
export const kindOf = (name) => name.split(".")[0];

export const isKnown = (name) => FORMATS.has(kindOf(name));

export const versionOf = (name, record) => FORMATS.get(kindOf(name))?.version + (record?.signs ? 1 : 0);

/** The record in today's form, or null if it is damaged, lacks a part, or is of a version or kind unknown here. */
export const inTodaysForm = (name, record) => attempt(() => {
  const { version, isSound, upgrade } = FORMATS.get(kindOf(name));
  const current = record.version === version - 1 ? { ...upgrade(record), version } : record;
  return current.version === versionOf(name, current) && isSound(current) ? current : null;
});
