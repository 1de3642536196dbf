// What every page has: the service worker and the language switch.

import { ROOT, call } from "./common/api.js";
import { byId, reporting } from "./common/dom.js";

// Only a page on localhost or with a trusted certificate gets a service worker. Any other works on without one.
addEventListener("load", () => navigator.serviceWorker?.register(`${ROOT}service-worker.js`).catch(() => null));

// The links work alone, but would drop what follows the #, such as an open puzzle.
byId("languages").addEventListener("click", reporting(async (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  await call("api/language", { lang: link.hreflang });
  const page = new URL(link.href).pathname;
  if (page !== location.pathname) return location.assign(page);
  history.replaceState(history.state, "", page + location.hash);
  location.reload();
}));
