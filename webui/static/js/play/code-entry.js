// Handing in at the table with the code from a player's own device.

import { byId, setVerdict } from "../common/dom.js";
import { readResultCode } from "./code.js";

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
