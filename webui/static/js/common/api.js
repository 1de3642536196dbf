// Talking to the server. Every failure becomes a Problem whose message is fit to show.

import { LANGUAGE, tr } from "./words.js";

export const ROOT = document.body.dataset.root;

const CALL_SECONDS = 30;
const FILE_SECONDS = 120; // The server may queue a file for 45 seconds, and then work on it for 60.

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
function refusal(status, body) {
  if (body?.error) return new Problem(body.error.code, body.error.message, body);
  if (status === 413) return new Problem("too-large", tr("The file is too large for this server. Send a smaller one."));
  return new Problem("offline", tr("The scanner did not answer properly (status {status}). Try again in a moment.", { status }));
}

/** What `read(response)` makes of the answer. The time limit covers the body too, which can stall halfway. */
async function request(path, body, read, seconds) {
  const options = body instanceof FormData ? { method: "POST", body }
    : body && { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), seconds * 1000);
  try {
    const response = await fetch(addressOf(path), { ...options, signal: limit.signal });
    if (!response.ok) throw refusal(response.status, await response.json().catch(() => null));
    return await read(response);
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw limit.signal.aborted ? tooSlow() : offline();
  } finally {
    clearTimeout(timer);
  }
}

/** GET, or POST when there is a body. */
export const call = (path, body, seconds = CALL_SECONDS) => request(path, body, (response) => response.json(), seconds);

/** Save the server's answer as a file, under the name that the server gives it. */
export async function download(path, body) {
  const read = async (response) => [response.headers.get("Content-Disposition"), await response.blob()];
  const [disposition, blob] = await request(path, body, read, FILE_SECONDS);
  const link = document.createElement("a");
  link.download = /filename="?([^";]+)/.exec(disposition)[1];
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function formData(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) form.append(name, value);
  return form;
}

/** POST a form and report progress from 0 to 1, which fetch cannot do. */
export function upload(path, fields, { onProgress, signal }) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return reject(offline());
    const sending = new XMLHttpRequest();
    sending.open("POST", addressOf(path));
    sending.responseType = "json";
    let timer;
    const waitAfresh = () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        reject(tooSlow());
        sending.abort();
      }, FILE_SECONDS * 1000);
    };
    sending.upload.onprogress = ({ loaded, total }) => {
      waitAfresh(); // A slow line is no fault for as long as it moves.
      onProgress(loaded / total);
    };
    sending.onloadend = () => clearTimeout(timer);
    sending.onload = () => {
      if (sending.status === 200 && sending.response) resolve(sending.response);
      else reject(refusal(sending.status, sending.response));
    };
    sending.onerror = sending.onabort = () => reject(offline());
    signal?.addEventListener("abort", () => sending.abort());
    waitAfresh();
    sending.send(formData(fields));
  });
}
