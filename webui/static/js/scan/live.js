// The live view: post the camera's frames one at a time, show what comes back, and open the scan that is captured.
// The server keeps nothing, so each frame goes with the `state` that the last answer gave.

import { Problem, call, formData } from "../common/api.js";
import { byId, fill, reporting, setVerdict, showView, svg } from "../common/dom.js";
import { cellMatrix } from "../common/geometry.js";
import { glyph } from "../common/glyphs.js";
import { BLANK, at, cellsOf } from "../common/grid.js";
import { Upload } from "../common/photo.js";
import { tr } from "../common/words.js";
import { cameraBarrier, frameOf, openCamera } from "./camera.js";
import { LIVE, START, go, replaceWith, returnTo, scanAddress } from "./navigation.js";
import { Scan } from "./scan.js";

const FRAME_SIDE = 1280;
const PHOTO_SIDE = 2400;
const FRAME_MS = 200; // Frames that are closer in time show the same glare and the same finger.
const RETRY_MS = 2000;
const CAPTURED_MS = 600; // For which a capture stays in the viewfinder,
const ANSWERED_MS = 2500; // and an answer.
const LONGEST_MS = 120_000; // A phone that was put down should not go on sending.

const [video, solveButton] = [byId("live-video"), byId("live-solve")];
const isSolving = () => solveButton.getAttribute("aria-pressed") === "true";
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function advise(text) {
  if (byId("live-advice").textContent !== text) fill(byId("live-advice"), text); // Or a screen reader repeats it.
}

function outlineOf(mesh) {
  const [left, right] = [mesh.map((line) => line[0]), mesh.map((line) => line.at(-1))];
  return [...mesh[0], ...right, ...[...mesh.at(-1)].reverse(), ...left.reverse()].join(" ");
}

/** The answer for each cell that lacks it. Beside a wrong entry it is small. */
function answerGlyphs(mesh, { style, rows, solution }) {
  return cellsOf(rows).filter((cell) => at(rows, cell) !== at(solution, cell)).map((cell) =>
    svg("g", { transform: `matrix(${cellMatrix(mesh, cell)})` },
      glyph(style, at(solution, cell), at(rows, cell) === BLANK ? "answer" : "answer aside")));
}

function draw({ picture_size: size = [1, 1], mesh, whole, answer } = {}) {
  const marks = fill(byId("live-marks"),
    mesh && svg("polygon", { class: whole ? "whole" : "partial", points: outlineOf(mesh) }),
    answer && isSolving() && svg("g", { id: "live-answer" }, answerGlyphs(mesh, answer)));
  marks.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
}

/** Each answer of the server, with the `files` of the frames that it still counts. */
async function* replies(signal) {
  const files = new Map();
  let state = null;
  for (let frame = 1, until = Date.now() + LONGEST_MS; !signal.aborted; frame += 1) {
    if (Date.now() > until) throw new Problem("camera", tr("The camera was turned off after two minutes without a puzzle. Try again, or take a photo instead."));
    let rest = pause(FRAME_MS);
    if (!document.querySelector("dialog[open]")) {
      const file = await frameOf(video, FRAME_SIDE);
      const reply = await call("api/live", formData({ file, frame, state, solve: isSolving() })).catch((error) => ({ error }));
      if (signal.aborted) return;
      state = reply.state;
      files.set(frame, file);
      for (const number of files.keys()) if (!reply.frames?.includes(number)) files.delete(number);
      if (reply.error) rest = pause(RETRY_MS);
      yield { ...reply, files };
    }
    await rest;
  }
}

/** Watch until a capture has been in view for a moment. Gives {file, report}, or nothing if it is called off. */
async function watch(signal) {
  let [captured, leaveAt, isAnswered] = [null, Infinity, false];
  for await (const reply of replies(signal)) {
    const { capture, files, error } = reply;
    draw(reply);
    if (capture) {
      captured = { file: files.get(capture.frame), report: capture.report };
      if (reply.answer && !isAnswered) [leaveAt, isAnswered] = [Date.now() + ANSWERED_MS, true];
      else if (leaveAt === Infinity) leaveAt = Date.now() + CAPTURED_MS;
    }
    if (capture || !captured) advise(error?.message ?? reply.advice.text);
    if (Date.now() >= leaveAt) return captured;
  }
}

async function scanOf({ file, report }) {
  const pictures = [{ page: 1, size: report.puzzles[0].picture_size }];
  const upload = Upload.unpack({ name: file.name, type: file.type, bytes: await file.arrayBuffer(), pictures });
  return Scan.ofReport(file.name, report, upload);
}

function open(scan) {
  if (isSolving() && scan.draft) {
    scan.draft.asked.mode = "solve";
    scan.keep();
  }
  replaceWith(scanAddress(scan.record)); // Back leads to the start, and not into another capture.
}

/** Where there is no live view, taking a photo is the main way in, and the page says why. */
function offerCamera(trouble) {
  setVerdict(byId("camera-trouble"), "info", null, trouble);
  for (const name of ["primary", "large"]) {
    byId("go-live").classList.toggle(name, !trouble);
    byId("take-photo").classList.toggle(name, Boolean(trouble));
  }
}

async function run(signal) {
  draw();
  advise(tr("Starting the camera…"));
  byId("live-shutter").disabled = true;
  try {
    await openCamera(video, signal);
    if (signal.aborted) return;
    offerCamera(null);
    byId("live-shutter").disabled = false;
    const captured = await watch(signal);
    const scan = captured && (await scanOf(captured));
    if (!signal.aborted) open(scan);
  } catch (problem) {
    if (signal.aborted) return;
    offerCamera(problem.message);
    if (history.state?.from === START) returnTo(START);
    else replaceWith(START);
    if (!problem.code) throw problem;
  }
}

/** The camera runs for as long as this screen is open and its tab is in sight. */
export function showLive(visit) {
  let inSight = new AbortController();
  const restart = () => {
    inSight.abort();
    inSight = new AbortController();
    if (!document.hidden && !visit.aborted) run(inSight.signal);
  };
  document.addEventListener("visibilitychange", restart, { signal: visit });
  visit.addEventListener("abort", restart);
  solveButton.setAttribute("aria-pressed", false); // Solve is chosen for each puzzle by itself.
  byId("live-shutter").onclick = reporting(async () => {
    byId("live-shutter").disabled = true;
    const file = await frameOf(video, PHOTO_SIDE);
    if (!visit.aborted) open(Scan.ofFile(file));
  });
  showView("live");
  restart();
}

solveButton.addEventListener("click", () => {
  solveButton.setAttribute("aria-pressed", !isSolving());
  byId("live-answer")?.remove();
});
byId("go-live").addEventListener("click", () => location.hash === LIVE || go(LIVE));
byId("leave-live").addEventListener("click", () => returnTo(START));
byId("go-live").hidden = Boolean(cameraBarrier);
offerCamera(cameraBarrier);
