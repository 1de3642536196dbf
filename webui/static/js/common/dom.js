// Building and finding elements. Text always goes in as text, never as markup.

import { tr } from "./words.js";

export const byId = (id) => document.getElementById(id);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace the children. Lists are flattened and false values left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const icon = (name) => svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", class: "button", onclick, ...attributes }, label);

export function saveFile(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** What `work` gives, or null if it fails, as it may on storage that is blocked, full or damaged. */
export function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

const DOUBLE_TAP = { milliseconds: 450, pixels: 30 };

/** For a control whose tap moves things about: the second half of a double tap goes nowhere, unless to its like. */
export function absorbSecondTap(first) {
  if (!first.detail) return; // It was a key.
  const nameOf = ({ target }) => [target.closest("button")?.textContent, target.closest("button")?.ariaLabel].join();
  const name = nameOf(first);
  let isFinger = false; // A mouse counts its own clicks; Safari does not count taps.
  const absorb = (next) => {
    const isNear = Math.hypot(next.clientX - first.clientX, next.clientY - first.clientY) < DOUBLE_TAP.pixels;
    if (!isNear || !(isFinger || next.detail > 1) || nameOf(next) === name) return;
    next.preventDefault();
    next.stopPropagation();
  };
  const signal = AbortSignal.timeout(DOUBLE_TAP.milliseconds);
  addEventListener("pointerdown", ({ pointerType }) => (isFinger = pointerType !== "mouse"), { capture: true, signal });
  for (const kind of ["mousedown", "click"]) addEventListener(kind, absorb, { capture: true, signal });
}

/** Redraw part of the page, and give the focus back to the control that has the same `data-key`. */
export function keepingFocus(redraw) {
  const { dataset, selectionStart, selectionEnd } = document.activeElement ?? {};
  redraw();
  const control = dataset?.key && document.querySelector(`[data-key="${CSS.escape(dataset.key)}"]`);
  if (!control) return;
  control.focus({ preventScroll: true });
  if (Number.isInteger(selectionStart)) control.setSelectionRange(selectionStart, selectionEnd);
}

/** Show one of the page's views, and tell a screen reader by moving to its heading. */
export function showView(id) {
  const view = byId(id);
  if (!view.hidden) return;
  for (const other of document.querySelectorAll(".view")) other.hidden = other !== view;
  scrollTo(0, 0);
  view.querySelector("h1").focus({ preventScroll: true });
}

export function setVerdict(element, tone, headline, ...sentences) {
  element.dataset.tone = tone;
  fill(element, headline && html("h2", {}, headline), sentences.filter(Boolean).map((text) => html("p", {}, text)));
}

/** A message at the foot of the screen that stays until it is dismissed or replaced. */
export function toast(message, action = null) {
  const close = button(icon("close"), () => fill(byId("toast")), { class: "button plain", "aria-label": tr("Dismiss") });
  fill(byId("toast"), message && html("div", { class: "toast" }, html("p", {}, message), action, close));
}

let failureToast = null;

/** Wrap an event handler so that its failure is shown to the user, until a later try works. */
export const reporting = (handler) => async (...values) => {
  const earlier = failureToast;
  try {
    await handler(...values);
    earlier?.remove();
  } catch (error) {
    toast(error.message);
    failureToast = byId("toast").firstChild;
    if (!error.code) throw error;
  }
};
