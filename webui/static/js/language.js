// The language switch. Its links work alone, but would drop what follows the #, such as an open puzzle.

import { call } from "./common/api.js";
import { byId, reporting } from "./common/dom.js";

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
