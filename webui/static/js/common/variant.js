// The choice between Binairo and Tango, in a form that asks for fresh puzzles.

/** Choosing Tango suggests its usual size and symbols. None is hard, since that rests on lines being different. */
export function suitToVariant(form) {
  const { signs, size, style, difficulty } = form.elements;
  const hard = difficulty.querySelector('[value="hard"]');
  const usual = (select) => select.querySelector("[selected]")?.value ?? select.options[0].value;
  signs.addEventListener("change", () => {
    const isTango = signs.value === "true";
    hard.disabled = isTango;
    if (isTango && hard.selected) difficulty.value = "expert";
    if (size) size.value = isTango ? "6" : usual(size);
    style.value = isTango ? "sun-moon" : usual(style);
  });
}
