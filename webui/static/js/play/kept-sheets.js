// Each arena player's photographed sheet, until it is verified. It stays with the tab, through a reload too.

import { attempt } from "../common/dom.js";

const held = new Map(); // For when storage is full or blocked.

const keyOf = (table, player) => `binairo.sheet.${table.startedAt}.${player}`;

const dataUrlOf = (blob) => new Promise((resolve) => {
  const reader = Object.assign(new FileReader(), { onloadend: () => resolve(reader.result) });
  reader.readAsDataURL(blob);
});

export async function keepSheet(table, player, sheet) {
  const key = keyOf(table, player);
  held.set(key, sheet);
  const { blob, url, size, mesh } = sheet.photo ?? {};
  const photo = url && { size, mesh, url: blob ? await dataUrlOf(blob) : url };
  if (held.get(key) !== sheet) return;
  // The reading alone, in case the picture does not fit.
  for (const each of [null, photo]) attempt(() => sessionStorage.setItem(key, JSON.stringify({ ...sheet, photo: each })));
}

export const keptSheet = (table, player) => held.get(keyOf(table, player)) ?? attempt(() => JSON.parse(sessionStorage.getItem(keyOf(table, player))));

export function dropSheet(table, player) {
  held.delete(keyOf(table, player));
  attempt(() => sessionStorage.removeItem(keyOf(table, player)));
}
