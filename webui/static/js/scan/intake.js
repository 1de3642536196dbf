// Every way to hand the page a file: camera, chooser, drop, paste, samples and the share sheet.

import { Problem, ROOT } from "../common/api.js";
import { byId, reporting } from "../common/dom.js";
import { onChosen } from "../common/forms.js";
import { tr } from "../common/words.js";
import { pileAddress, scanAddress } from "./navigation.js";
import { Pile } from "./pile.js";
import { Scan } from "./scan.js";

export const textFile = (text) => new File([text], "typed.txt", { type: "text/plain" });

export function onFile(receive) {
  // Two inputs, since `capture` hides the gallery and some phones hide the camera without it.
  for (const [button, input] of [["take-photo", "camera-input"], ["choose-file", "file-input"]].map((ids) => ids.map(byId))) {
    button.addEventListener("click", () => input.click());
    onChosen(input, receive);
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

async function fileOf(shared) {
  const { headers } = shared;
  return new File([await shared.arrayBuffer()], decodeURIComponent(headers.get("File-Name")), { type: headers.get("Content-Type") });
}

/** Store the shared files that the service worker has put aside, as a scan or a pile, and give its address. Until then they stay there. */
export async function takeShared(id) {
  const [shelf, place] = [await globalThis.caches?.open("binairo.shared"), `${ROOT}share/${encodeURIComponent(id)}`];
  const shared = (await shelf?.matchAll(place, { ignoreSearch: true })) ?? [];
  if (!shared.length) throw new Problem("scan", tr("The shared file is no longer waiting. Look under the recent scans, or share it again."));
  const files = await Promise.all(shared.map(fileOf));
  const [pile, scan] = files.length > 1 ? [new Pile(id)] : [null, Scan.ofFile(files[0])];
  scan?.keep();
  await (pile ? pile.add(files) : scan.written);
  await shelf.delete(place, { ignoreSearch: true });
  return pile ? pileAddress(pile) : scanAddress(scan.record);
}
