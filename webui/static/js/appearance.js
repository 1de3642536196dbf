// Loaded before the page is painted, and so not as a module: the chosen look must be there from the first frame.
(() => {
  const KEY = "binairo.appearance";
  const VERSION = 1;
  const root = document.documentElement;
  const look = { theme: "auto", contrast: matchMedia("(prefers-contrast: more)").matches ? "high" : "normal", counts: "hidden" };
  let keep = true;

  try {
    const stored = JSON.parse(localStorage.getItem(KEY));
    if (stored?.version === VERSION) Object.assign(look, { theme: stored.theme, contrast: stored.contrast, counts: stored.counts ?? look.counts });
    keep = !(stored?.version > VERSION);
  } catch {
    // Without readable storage the device's own preferences apply.
  }
  root.classList.add("js");
  Object.assign(root.dataset, look);

  document.addEventListener("DOMContentLoaded", () => {
    const form = document.getElementById("appearance-form");
    form.elements.theme.value = look.theme;
    form.elements.contrast.checked = look.contrast === "high";
    form.elements.counts.checked = look.counts === "shown";
    form.addEventListener("change", () => {
      look.theme = form.elements.theme.value;
      look.contrast = form.elements.contrast.checked ? "high" : "normal";
      look.counts = form.elements.counts.checked ? "shown" : "hidden";
      Object.assign(root.dataset, look);
      document.dispatchEvent(new Event("appearance"));
      try {
        if (keep) localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...look }));
      } catch {
        keep = false;
      }
      document.getElementById("appearance-unsaved").hidden = keep;
    });
    document.addEventListener("click", ({ target }) => {
      const opener = target.closest("[data-opens]");
      if (opener) document.getElementById(opener.dataset.opens).showModal();
      else if (target.closest("[data-closes]")) target.closest("dialog").close();
    });
  });
})();
