// Talking to the server. Every failure becomes a Problem whose message is fit to show.

export const ROOT = document.body.dataset.root;

export class Problem extends Error {
  constructor(code, message, body = null) {
    super(message);
    Object.assign(this, { code, body });
  }
}

const offline = () => new Problem("offline", "The scanner could not be reached. Check your connection and try again.");

// A proxy in front of the server answers in HTML, so the body may be missing.
function refusal(status, body) {
  if (body?.error) return new Problem(body.error.code, body.error.message, body);
  if (status === 413) return new Problem("too-large", "The file is too large for this server. Send a smaller one.");
  return new Problem("offline", `The scanner did not answer properly (status ${status}). Try again in a moment.`);
}

async function request(path, body) {
  const options = body instanceof FormData ? { method: "POST", body }
    : body && { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(ROOT + path, options).catch(() => Promise.reject(offline()));
  if (!response.ok) throw refusal(response.status, await response.json().catch(() => null));
  return response;
}

/** GET, or POST when there is a body. */
export const call = async (path, body) => (await request(path, body)).json().catch(() => Promise.reject(offline()));

/** Save the server's answer as a file, under the name that the server gives it. */
export async function download(path, body) {
  const response = await request(path, body);
  const link = document.createElement("a");
  link.download = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition"))[1];
  link.href = URL.createObjectURL(await response.blob().catch(() => Promise.reject(offline())));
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
    const sending = new XMLHttpRequest();
    sending.open("POST", ROOT + path);
    sending.responseType = "json";
    sending.timeout = 180_000;
    sending.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    sending.onload = () => {
      if (sending.status === 200 && sending.response) resolve(sending.response);
      else reject(refusal(sending.status, sending.response));
    };
    sending.onerror = sending.ontimeout = sending.onabort = () => reject(offline());
    signal?.addEventListener("abort", () => sending.abort());
    sending.send(formData(fields));
  });
}
