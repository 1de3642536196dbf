// The twelve digits that carry a result from a player's own device to the arena's table.
// They guard against slips and mixed-up puzzles, not against cheats.

import { Problem } from "../common/api.js";
import { byId, setVerdict } from "../common/dom.js";
import { tr } from "../common/words.js";

const SHIELDS = 3;
// The digits of each field, by version. `device` keeps the codes of two players with the same result apart.
const WIDTHS = {
  1: { version: 1, seconds: 5, shields_spent: 1, illegal_placements: 1, law_3_deductions: 2 },
  2: { version: 1, seconds: 4, shields_spent: 1, illegal_placements: 1, law_3_deductions: 1, device: 2 },
};

// A remainder by the prime 97 changes with any one wrong digit and any two neighbours exchanged.
function checkDigits(clues, digits) {
  const remainder = Array.from(clues.join("") + digits).reduce((sum, letter) => (sum * 10 + letter.charCodeAt(0)) % 97, 0);
  return String(remainder).padStart(2, "0");
}

export const drawDeviceNumber = () => Math.floor(Math.random() * 10 ** WIDTHS[2].device);

/** A game that was begun before devices had numbers keeps the code that it had. */
export function resultCode(clues, result) {
  const values = { ...result, version: result.device === undefined ? 1 : 2 };
  const digits = Object.entries(WIDTHS[values.version])
    .map(([name, width]) => String(Math.min(values[name], 10 ** width - 1)).padStart(width, "0")).join("");
  return (digits + checkDigits(clues, digits)).match(/.{4}/g).join(" ");
}

function readResultCode(clues, code) {
  const digits = code.replace(/\D/g, "");
  const widths = WIDTHS[digits[0]];
  if (digits && !widths) throw new Problem("code", tr("This code is mistyped, or comes from a newer version of the scanner."));
  const result = { digits };
  let start = 0;
  for (const [name, width] of Object.entries(widths ?? {})) {
    result[name] = Number(digits.slice(start, start + width));
    start += width;
  }
  if (digits.length !== 12 || digits.slice(10) !== checkDigits(clues, digits.slice(0, 10)) || result.shields_spent > SHIELDS) {
    throw new Problem("code", tr("This code does not fit this puzzle. Check its twelve digits."));
  }
  return result;
}

/** A player who is still solving is stopped for as long as the dialog is open: typing must not cost the race. */
export function takeCode(table, player) {
  const [dialog, form] = [byId("coding"), byId("code-form")];
  const say = (trouble) => setVerdict(byId("code-trouble"), "bad", null, trouble);
  let stoppedHere = table.isRunning && table.ruling?.seats[player].seconds === null && !table.unjudged.some((event) => event.player === player);
  const solveOn = () => {
    if (stoppedHere) table.note("resume", { player });
    stoppedHere = false;
  };
  const handIn = async () => {
    const reason = await table.note("code", { ...readResultCode(table.record.clues, form.elements.code.value), player });
    if (dialog.onclose !== solveOn) return; // It has been opened again meanwhile.
    if (reason) {
      say(reason);
      solveOn();
    } else {
      stoppedHere = false;
      dialog.close();
    }
  };

  if (stoppedHere) table.note("done", { player });
  form.reset();
  say(null);
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!table.unjudged.some(({ kind }) => kind === "code")) handIn().catch((problem) => say(problem.message));
  };
  dialog.onclose = solveOn;
  dialog.showModal();
}
