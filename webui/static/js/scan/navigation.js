// The address says which screen is open, and each screen and dialog has its own entry in the history.
// So Back, Forward, a reload and a restored tab all come to the same thing: show what the entry says.

export const START = "";
export const LIVE = "#camera=live";
export const scanAddress = ({ id }) => `#${new URLSearchParams({ scan: id })}`;
export const pileAddress = ({ id }) => `#${new URLSearchParams({ pile: id })}`;
/** Where a scan is left for: its pile, or the start. */
export const homeOf = ({ pile }) => (pile ? pileAddress(pile) : START);
export const cornersAddress = (record, page) => `${scanAddress(record)}&corners=${page}`;

let show = null;
let shown = null;
let goingBack = null; // {arrived, arrive}, since history.back() only takes effect later.

function arrive() {
  goingBack?.arrive();
  goingBack = null;
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.id !== history.state?.dialog) dialog.close();
    else if (!dialog.open) dialog.showModal();
  }
  if (location.hash !== shown) showAgain();
}

function back() {
  if (goingBack || history.length < 2) return;
  goingBack = {};
  goingBack.arrived = new Promise((resolve) => (goingBack.arrive = resolve));
  history.back();
}

const url = (address) => location.pathname + location.search + address;

export function showAgain() {
  shown = location.hash;
  show(Object.fromEntries(new URLSearchParams(shown.slice(1))));
}

/** Open a screen. It takes the place of an open dialog. */
export async function go(address) {
  await goingBack?.arrived;
  history[history.state?.dialog ? "replaceState" : "pushState"]({ from: location.hash }, "", url(address));
  arrive();
}

/** Leave for another screen, as Back does if the user came from there. */
export function returnTo(address) {
  if (history.state?.from === address && history.length > 1) back();
  else if (location.hash !== address) go(address);
}

/** Open a screen in the place of this one, so that Back skips it. */
export function replaceWith(address) {
  history.replaceState({ from: history.state?.from }, "", url(address));
  arrive();
}

/** Note something with the current entry, to be found in `history.state` on a return to it. */
export const remember = (values) => history.replaceState({ ...history.state, ...values }, "");

/** Call `showScreen({scan, corners})` now, and whenever the address changes. */
export function navigate(showScreen) {
  show = showScreen;
  addEventListener("popstate", arrive);
  addEventListener("pageshow", ({ persisted }) => persisted && arrive());
  document.addEventListener("click", async ({ target }) => {
    const dialog = target.closest("[data-opens]")?.dataset.opens;
    if (!dialog) return;
    await goingBack?.arrived;
    if (history.state?.dialog !== dialog) history.pushState({ ...history.state, from: null, dialog }, "");
    arrive();
  });
  document.addEventListener("close", ({ target }) => !target.open && history.state?.dialog === target.id && back(), true);
  arrive();
}
