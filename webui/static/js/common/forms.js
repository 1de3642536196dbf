// Forms that are sent by script, and their fields.

import { byId, setVerdict } from "./dom.js";

/** A submit handler that gets the form's fields, runs once at a time, and whose failure is shown in `troubleId`. */
export function onSubmit(formId, troubleId, handler) {
  byId(formId).addEventListener("submit", async (event) => {
    event.preventDefault();
    const submit = event.target.querySelector("button");
    submit.disabled = true;
    try {
      await handler(Object.fromEntries(new FormData(event.target)));
      setVerdict(byId(troubleId), "bad");
    } catch (problem) {
      setVerdict(byId(troubleId), "bad", null, problem.message);
      submit.scrollIntoView({ block: "nearest" });
      if (!problem.code) throw problem;
    } finally {
      submit.disabled = false;
    }
  });
}

/** Hand on the files that are chosen in an input, which can then take the same ones again. */
export function onChosen(input, receive) {
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) receive(...files);
  });
}

/** For a form that asks for fresh puzzles. Tango suggests its usual size and symbols. None is hard, since that rests on lines being different. */
export function suitToVariant(form) {
  const { signs, size, style, difficulty } = form.elements;
  const hard = difficulty.querySelector('[value="hard"]');
  const usual = (select) => select.querySelector("[selected]")?.value ?? select.options[0].value;
  signs.addEventListener("change", () => {
    const isTango = signs.value === "true";
    hard.disabled = isTango;
    if (isTango && hard.selected) difficulty.value = "expert";
    if (size) size.value = isTango ? "6" : usual(size);
    style.value = isTango ? "sun-moon" : usual(style);
  });
}
