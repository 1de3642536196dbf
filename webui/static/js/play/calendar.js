// The daily puzzle: its month view, and opening a day. Days are the device's own, written 2027-01-31.

import { Problem, call } from "../common/api.js";
import { byId, fill, html, reporting, showView } from "../common/dom.js";
import { isDay } from "../common/link.js";
import { LOCALE, difficultyName, tr, trN } from "../common/words.js";
import { Game, dayScore, solvedDays } from "./game.js";
import { points } from "./parts.js";

const dateOf = (day) => new Date(`${day}T12:00`);
const dayOf = (date) => [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => String(part).padStart(2, "0")).join("-");
const words = (day, options) => dateOf(day).toLocaleDateString(LOCALE, options);
const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7].map((date) => words(`2024-01-0${date}`, { weekday: "short" })); // That year began on a Monday.

export const today = () => dayOf(new Date());

export const dayName = (day) => words(day, { weekday: "long", day: "numeric", month: "long" });

/** A stored game's `title` is in the language of the day that it began, so it is not shown. */
export function titleOf({ day, competition, signs }, kind = "game") {
  if (kind === "battle") return tr("Battle");
  return day ? dayName(day) : competition || kind === "arena" ? tr("Arena") : signs ? "Tango" : tr("Puzzle");
}

export const streakText = (streak) => (streak ? trN("{n} day in a row", "{n} days in a row", streak) : tr("No streak yet"));

/** {streak, days} for the month that holds the day. */
export const fetchMonth = (month) => call("api/play/calendar", { month, today: today(), solved: solvedDays() });

/** The date whose daily puzzle a link holds, or null. */
export async function dayOfLink({ clues, signs, day }) {
  return signs ? null : (await call("api/play/day", { clues, today: today(), day })).day;
}

/** With `known` clues the day may be tomorrow, which has begun for a friend further east. */
export async function dailyGame(day, known = null) {
  const id = `day.${day}`;
  const saved = Game.saved(id);
  if (saved) return saved;
  if (!isDay(day)) throw new Problem("link", tr("There is no such date. Choose a day from the calendar."));
  if (day > today() && !known) throw new Problem("link", tr("There is no puzzle for that day yet."));
  const { clues, style = "digits" } = known ?? (await call("api/play/daily", { day }));
  return Game.start(id, { clues, style, title: dayName(day), hash: `#day=${day}`, day });
}

function dayTile({ day, size, difficulty }) {
  const score = dayScore(day);
  const content = [String(dateOf(day).getDate()), html("small", {}, score ? points(score) : `${size}×${size}`)];
  if (day > today()) return html("span", { class: "day" }, content);
  return html("a", {
    class: score ? "day solved" : "day",
    href: `#day=${day}`,
    "aria-label": [dayName(day), `${size}×${size}`, difficultyName(difficulty), score && [tr("solved"), points(score)]].flat().filter(Boolean).join(", "),
    "aria-current": day === today() ? "date" : null,
  }, content);
}

let shown = null;

export async function showCalendar(month = today()) {
  shown = month;
  const { streak, days } = await fetchMonth(month);
  if (shown !== month || location.hash !== "#calendar") return;
  const daysBeforeFirst = (dateOf(days[0].day).getDay() + 6) % 7;
  fill(byId("streak"), streakText(streak));
  fill(byId("month-name"), words(month, { month: "long", year: "numeric" }));
  fill(
    byId("month"),
    WEEKDAYS.map((name) => html("span", { class: "quiet", "aria-hidden": true }, name)),
    Array.from({ length: daysBeforeFirst }, () => html("span")),
    days.map(dayTile),
  );
  byId("later").disabled = days.at(-1).day >= today();
  showView("calendar");
}

for (const [id, step] of [["earlier", -1], ["later", 1]]) {
  byId(id).addEventListener("click", reporting(() => {
    const date = dateOf(shown);
    return showCalendar(dayOf(new Date(date.getFullYear(), date.getMonth() + step, 1)));
  }));
}
