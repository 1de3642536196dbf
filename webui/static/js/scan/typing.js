// The dialog for typing a grid, or for opening an empty one. Text that has not been used yet outlives the page.

import { call, formData } from "../common/api.js";
import { byId } from "../common/dom.js";
import { blankGrid } from "../common/grid.js";
import { typedText } from "../common/signs.js";
import { tr } from "../common/words.js";
import { onSubmit } from "./forms.js";
import { textFile } from "./intake.js";
import { withRolesOf } from "./retyping.js";
import { Scan } from "./scan.js";

const KEY = "binairo.typed";
const VERSION = 1;
const box = byId("typed-form").elements.text;

let earlier = null; // The grid that the text was made of, if it is being retyped.

/** What is stored, as {text, earlier}, after replacing it if `text` is given. */
function unused(text) {
  try {
    if (text !== undefined) localStorage.setItem(KEY, JSON.stringify({ version: VERSION, text, earlier }));
    const stored = JSON.parse(localStorage.getItem(KEY));
    return stored?.version === VERSION ? stored : {};
  } catch {
    return {}; // Without storage the text lasts as long as the page.
  }
}

/** Offer a grid for retyping, unless another is half typed. */
export function offerGrid({ rows, hand, signs, style }) {
  const stored = unused();
  [box.value, earlier] = stored.text ? [stored.text, stored.earlier] : [typedText({ rows, signs, style }), { rows, hand, style }];
}

export function onTyped(open) {
  box.value ||= unused().text ?? "";
  earlier = unused().earlier;
  box.addEventListener("input", () => {
    if (!box.value) earlier = null;
    unused(box.value);
  });
  onSubmit("typed-form", "typed-trouble", async ({ text }) => {
    const report = await call("api/scan", formData({ file: textFile(text) }));
    if (!byId("typing").open) return;
    if (earlier) report.puzzles[0] = withRolesOf(earlier, report.puzzles[0]);
    open(Scan.ofReport(tr("Typed grid"), report));
    unused("");
  });
  onSubmit("empty-form", "typed-trouble", ({ size, style }) => {
    const rows = blankGrid(Number(size), Number(size));
    open(Scan.ofReport(tr("Typed grid"), { puzzles: [{ rows, hand: rows, doubtful: [], corrected: [], style }], skipped: [] }));
  });
}
