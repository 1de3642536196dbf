// Talking to the server. Every failure becomes a Problem whose message is fit to show.

import { attempt, saveFile } from "./dom.js";
import { LANGUAGE, tr } from "./words.js";

export const ROOT = document.body.dataset.root;

const CALL_SECONDS = 30;
export const FILE_SECONDS = 120; // The server may queue a file for 45 seconds, and then work on it for 60.

/** The API answers in English unless it is asked for the page's language. */
const addressOf = (path) => (LANGUAGE === "en" ? ROOT + path : `${ROOT}${path}${path.includes("?") ? "&" : "?"}lang=${LANGUAGE}`);

export class Problem extends Error {
  constructor(code, message, body = null) {
    super(message);
    Object.assign(this, { code, body });
  }
}

const offline = () => new Problem("offline", tr("The scanner could not be reached. Check your connection and try again."));
const tooSlow = () => new Problem("offline", tr("The scanner did not answer in time. Check your connection and try again."));

// A proxy in front of the server answers in HTML, so the body may be missing.
const jsonOf = ({ response }) => attempt(() => JSON.parse(new TextDecoder().decode(response)));

function refusal(sent) {
  const [{ status }, body] = [sent, jsonOf(sent)];
  if (body?.error) return new Problem(body.error.code, body.error.message, body);
  if (status === 413) return new Problem("too-large", tr("The file is too large for this server. Send a smaller one."));
  return new Problem("offline", tr("The scanner did not answer properly (status {status}). Try again in a moment.", { status }));
}

/** GET, or POST when there is a body. Unlike fetch, this can report an upload's progress, from 0 to 1. */
const send = (path, body, { seconds, onProgress, signal }) => new Promise((resolve, reject) => {
  if (signal?.aborted) return reject(offline());
  const [sending, isJson] = [new XMLHttpRequest(), body && !(body instanceof FormData)];
  sending.open(body ? "POST" : "GET", addressOf(path));
  sending.responseType = "arraybuffer";
  if (isJson) sending.setRequestHeader("Content-Type", "application/json");
  let timer;
  const waitAfresh = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      reject(tooSlow());
      sending.abort();
    }, seconds * 1000);
  };
  sending.upload.onprogress = ({ loaded, total }) => {
    waitAfresh(); // A slow line is no fault for as long as it moves.
    onProgress?.(loaded / total);
  };
  sending.onloadend = () => clearTimeout(timer);
  sending.onload = () => (sending.status === 200 ? resolve(sending) : reject(refusal(sending)));
  sending.onerror = sending.onabort = () => reject(offline());
  signal?.addEventListener("abort", () => sending.abort());
  waitAfresh();
  sending.send(isJson ? JSON.stringify(body) : body);
});

/** The server's answer as JSON. The options are those of `send`. */
export async function call(path, body, options) {
  const sent = await send(path, body, { seconds: CALL_SECONDS, ...options });
  return jsonOf(sent) ?? Promise.reject(refusal(sent));
}

/** Save the server's answer as a file, under the name that the server gives it. */
export async function download(path, body) {
  const sent = await send(path, body, { seconds: FILE_SECONDS });
  const [, name] = /filename="?([^";]+)/.exec(sent.getResponseHeader("Content-Disposition"));
  saveFile(name, sent.response, sent.getResponseHeader("Content-Type"));
}

export function formData(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) form.append(name, value);
  return form;
}
