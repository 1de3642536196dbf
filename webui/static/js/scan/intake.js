// Every way to hand the page a file: camera, chooser, drop, paste and samples.

import { Problem } from "../common/api.js";
import { byId, reporting } from "../common/dom.js";
import { tr } from "../common/words.js";

export const textFile = (text) => new File([text], "typed.txt", { type: "text/plain" });

export function onFile(receive) {
  // Two inputs, since `capture` hides the gallery and some phones hide the camera without it.
  for (const [button, input] of [["take-photo", "camera-input"], ["choose-file", "file-input"]].map((ids) => ids.map(byId))) {
    button.addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      const files = [...input.files];
      input.value = "";
      if (files.length) receive(...files);
    });
  }

  document.body.dataset.drop = tr("Drop it anywhere");
  const showDropZone = (shown) => document.body.classList.toggle("dropping", shown);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    showDropZone(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || showDropZone(false));
  addEventListener("drop", (event) => {
    showDropZone(false);
    const { files } = event.dataTransfer;
    if (!files.length) return;
    event.preventDefault();
    receive(...files);
  });

  addEventListener("paste", ({ clipboardData, target }) => {
    if (target.closest?.("input, textarea")) return;
    const [file] = clipboardData.files;
    const text = clipboardData.getData("text/plain"); // Untrimmed: a leading tab or space is a blank cell.
    const isSpreadsheet = text.includes("\t"); // Those add a picture of the cells, which is the worse copy.
    if (file && !isSpreadsheet) receive(...clipboardData.files);
    else if (text.trim() && !byId("start").hidden) receive(textFile(text));
  });

  for (const button of document.querySelectorAll("[data-sample]")) {
    button.addEventListener("click", reporting(async () => {
      const { sample } = button.dataset;
      const response = await fetch(sample).catch(() => null);
      if (!response?.ok) throw new Problem("offline", tr("The sample could not be fetched. Check your connection."));
      receive(new File([await response.blob()], sample.split("/").pop(), { type: "image/jpeg" }));
    }));
  }
}
