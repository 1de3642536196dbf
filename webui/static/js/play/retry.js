// Trying again for as long as the referee is out of reach, with one message for the whole wait.

import { toast } from "../common/dom.js";

const PAUSE_MILLISECONDS = 3000;

export class Retry {
  #message;
  #timer = null;

  constructor(message) {
    this.#message = message;
  }

  /** Plan another `attempt` if the problem may pass, and say whether it may. */
  after(problem, attempt) {
    if (!["offline", "busy"].includes(problem.code)) return false;
    if (this.#timer === null) toast(this.#message);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(attempt, PAUSE_MILLISECONDS);
    return true;
  }

  succeeded() {
    if (this.#timer !== null) toast(null);
    this.#timer = null;
  }
}
