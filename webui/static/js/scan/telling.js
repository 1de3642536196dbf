// What the result shows, worked out from the server's answer and from what the user has asked to see.
// Every guard against spoilers is here.

import { BLANK, at, includesCell } from "../common/grid.js";
import { tr } from "../common/words.js";

const FLAG_OF_NOTE = { triplet: "broken", balance: "broken", duplicate: "broken", sign: "broken", conflict: "broken", mistake: "wrong", open: "open" };

/**
 * Gives {tone, headline, sentences, notes, flagged, hint, guarded, answerAt(cell)}.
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
  if (hint) Object.assign(flagged, { target: [hint.cell], reason: hint.because });

  const remarks = notes.filter(({ cells }) => !cells.length).map(({ text }) => text);
  const [warning, ...rest] = all.find(({ kind }) => kind === "verdict")?.sentences.map(({ text }) => text) ?? [];
  return {
    tone: answer.tone,
    headline: warning ?? hint?.title ?? remarks.shift(),
    sentences: [rest.join(" "), hint && (warning ? tr("{technique}: {hint}", { technique: hint.title, hint: hint.message }) : hint.message), ...remarks, textOf("progress")],
    notes: notes.filter(({ cells }) => cells.length),
    flagged,
    hint,
    guarded,
    answerAt(cell) {
      if (hint) return includesCell([hint.cell], cell) ? hint.value : BLANK;
      return answer.solution && mayShow(cell) ? at(answer.solution, cell) : BLANK;
    },
  };
}
