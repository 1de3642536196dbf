// Only a page on localhost or with a trusted certificate gets a service worker. Any other works on without one.

import { ROOT } from "./common/api.js";

addEventListener("load", () => navigator.serviceWorker?.register(`${ROOT}service-worker.js`).catch(() => null));
