// Pieces of screen that the modes share.

import { call } from "../common/api.js";
import { button, byId, fill, html, icon, reporting } from "../common/dom.js";
import { suitToVariant } from "../common/forms.js";
import { symbolIcon, symbolName } from "../common/glyphs.js";
import { LOCALE, tr } from "../common/words.js";

export function clockText(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** Call when a tap has changed the screen, so that a double tap does not press what now lies under the finger. */
export function ignoreSecondTap(view) {
  view.classList.add("settling");
  setTimeout(() => view.classList.remove("settling"), 400);
}

export const points = (number) => number.toLocaleString(LOCALE).replace("-", "−");

export const symbolKeys = (style, place) => ["0", "1"].map((symbol) =>
  button(symbolIcon(style, symbol), () => place(symbol), { "aria-label": tr("Place {symbol}", { symbol: symbolName(style, symbol) }) }));

const SCORE_PARTS = [tr("Solved grid"), tr("Under the target time"), tr("No shield spent, no illegal placement"), tr("Shields left")];

export const breakdownTable = ({ breakdown }) => html("table", { class: "breakdown" }, html("tbody", {},
  breakdown.map(([, value], part) => html("tr", {}, html("th", { scope: "row" }, SCORE_PARTS[part]), html("td", {}, points(value))))));

export const shieldIcons = (left, spent) => html("span", { class: "shields" },
  Array.from({ length: left + spent }, (_, index) => html("span", { class: index < left ? "row" : "row spent" }, icon("shield"))));

/** Open a dialog, and give the value of the button that closed it. */
function answerOf(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

export const chooseShield = () => answerOf(byId("shields"));

export function confirmed(question) {
  fill(byId("question"), question);
  return answerOf(byId("asking"));
}

/** Handle a set-up form: `start` gets the new puzzle, the players' names and the other fields. */
export function onSetUp(formId, start) {
  suitToVariant(byId(formId));
  byId(formId).addEventListener("submit", reporting(async (event) => {
    event.preventDefault();
    const form = new FormData(event.target);
    const fields = { size: 10, ...Object.fromEntries(form) };
    const typed = form.getAll("name").map((name, index) => name.trim() || (index < 2 ? tr("Player {number}", { number: index + 1 }) : ""));
    const submit = event.target.querySelector("button");
    submit.disabled = true;
    try {
      const asked = { size: fields.size, difficulty: fields.difficulty, signs: fields.signs };
      const { rows, signs } = await call(`api/generate?${new URLSearchParams(asked)}`);
      await start({ ...fields, clues: rows, signs: signs.length ? signs : undefined, names: typed.filter(Boolean) });
    } finally {
      submit.disabled = false;
    }
  }));
}

export async function share(link) {
  const [code, field, send] = ["share-code", "share-link", "share-send"].map(byId);
  field.value = link;
  code.hidden = true;
  byId("share-local").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  fill(send, navigator.share ? tr("Send the link") : tr("Copy the link"));
  send.onclick = () => {
    if (navigator.share) return void navigator.share({ url: link }).catch(() => {}); // It rejects when the user cancels.
    field.select();
    // The clipboard API needs HTTPS, which a home network lacks.
    fill(send, document.execCommand("copy") ? tr("Copied") : tr("Copy it from the field above"));
  };
  byId("sharing").showModal();
  const answer = await call("api/play/qr", { link }).catch(() => null); // The link is of use without its code.
  if (answer) Object.assign(code, { src: answer.url, hidden: false });
}
