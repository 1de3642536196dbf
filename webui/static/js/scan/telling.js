// What the result shows, worked out from the server's answer and from what the user has asked to see.
// Every guard against spoilers is here.

import { BLANK, at, cellsOfLine, includesCell, sameCell } from "../common/grid.js";
import { tr } from "../common/words.js";

const FLAG_OF_NOTE = { triplet: "broken", balance: "broken", duplicate: "broken", sign: "broken", conflict: "broken", mistake: "wrong", origin: "origin", open: "open" };

/** What the headline leaves to be said: without a warning, it is the technique, or else all there is to the hint. */
function hintWords({ title, message }, warning) {
  if (!title) return warning && message;
  return warning ? tr("{technique}: {hint}", { technique: title, hint: message }) : message;
}

/**
 * Gives {tone, headline, sentences, notes, flagged, hint, guarded, answerAt(cell), pencilAt(cell)}.
 * `opened` says that the user asked where the faults are; `revealed` is null, or the only cells whose answer may show.
 */
export function tell(mode, answer, { opened, revealed }) {
  const all = answer.notes;
  const textOf = (kind) => all.find((note) => note.kind === kind)?.text;
  const guarded = mode !== "solve" && !answer.ok && !opened;
  const mayShow = (cell) => !revealed || includesCell(revealed, cell);
  const hint = guarded ? null : answer.hints?.[0];

  // Doubts have their own list, with crops.
  let notes = guarded ? [] : all.filter(({ kind }) => !["verdict", "progress", "doubt", "sign-doubt"].includes(kind));
  const flagged = {};
  for (const { kind, cells } of notes.filter((note) => note.kind in FLAG_OF_NOTE)) {
    (flagged[FLAG_OF_NOTE[kind]] ??= []).push(...cells.filter((cell) => kind !== "mistake" || mayShow(cell)));
  }
  if (revealed) notes = notes.filter(({ cells }) => !answer.solution || !cells.length);
  const supposed = hint?.steps.length ? [{ cell: hint.cell, value: hint.value === "0" ? "1" : "0" }, ...hint.steps] : [];
  if (hint?.cell) flagged.target = [hint.cell];
  if (supposed.length) (flagged.broken ??= []).push(...hint.broken);
  else if (hint) Object.assign(flagged, { line: cellsOfLine(answer.rows, hint.line), reason: hint.stretches.length ? hint.stretches.flat() : hint.because });

  const remarks = notes.filter(({ cells }) => !cells.length).map(({ text }) => text);
  const [warning, ...rest] = all.find(({ kind }) => kind === "verdict")?.sentences.map(({ text }) => text) ?? [];
  return {
    tone: answer.tone,
    headline: warning ?? hint?.title ?? hint?.message ?? remarks.shift(),
    sentences: [rest.join(" "), hint && hintWords(hint, warning), ...remarks, textOf("progress")],
    notes: notes.filter(({ cells }) => cells.length),
    flagged,
    hint,
    guarded,
    pencilAt(cell) {
      const number = supposed.findIndex((step) => sameCell(step.cell, cell));
      return number < 0 ? null : { symbol: supposed[number].value, label: String(number || "?") };
    },
    answerAt(cell) {
      if (hint) return includesCell(flagged.target, cell) ? hint.value : BLANK;
      return answer.solution && mayShow(cell) ? at(answer.solution, cell) : BLANK;
    },
  };
}
