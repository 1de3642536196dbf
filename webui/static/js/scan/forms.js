// Forms that are sent by script.

import { byId, setVerdict } from "../common/dom.js";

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
