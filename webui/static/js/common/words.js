// Text in the page's language. The page carries the translations, from the same catalogue as the server's own words.

export const LANGUAGE = document.documentElement.lang;
export const LOCALE = LANGUAGE === "en" ? "en-GB" : LANGUAGE;

const TRANSLATIONS = JSON.parse(document.getElementById("translations").textContent);
const PLURALS = new Intl.PluralRules(LOCALE);
// A catalogue lists its plural forms in this order.
const FORMS = ["zero", "one", "two", "few", "many", "other"].filter((form) => PLURALS.resolvedOptions().pluralCategories.includes(form));

function filled(template, values) {
  const parts = template.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? values[part] : part));
  return parts.some((part) => part instanceof Node) ? parts.map((part) => (part instanceof Node ? part : String(part))) : parts.join("");
}

/** The text with its {names} filled in. If a value is an element, a list of children. */
export const tr = (english, values = {}) => filled(TRANSLATIONS[english]?.[0] ?? english, values);

/** The same for text whose wording depends on the count {n}. */
export function trN(one, several, n, values = {}) {
  const forms = TRANSLATIONS[one] ?? [one, several];
  return filled(forms[FORMS.indexOf(PLURALS.select(n))] ?? forms.at(-1), { n, ...values });
}

/** A stored report's error or reason, in whichever language it was read. */
export const wordsOf = ({ words, message, reason }) => words?.[LANGUAGE] ?? message ?? reason;

/** A cell within a sentence. Lists and labels have its short name. */
export const cellWords = ([row, column]) => tr("row {row}, column {column}", { row: row + 1, column: column + 1 });

export const listed = (items) => new Intl.ListFormat(LOCALE).format(items);

export const percent = (share) => share.toLocaleString(LOCALE, { style: "percent" });

const DIFFICULTIES = { easy: tr("easy"), medium: tr("medium"), hard: tr("hard"), expert: tr("expert") };

export const difficultyName = (difficulty) => DIFFICULTIES[difficulty] ?? difficulty;
