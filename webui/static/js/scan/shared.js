// Files from the device's share sheet, which the service worker has put aside.

import { Problem, ROOT } from "../common/api.js";
import { tr } from "../common/words.js";
import { pileAddress, scanAddress } from "./navigation.js";
import { Pile } from "./pile.js";
import { Scan } from "./scan.js";

async function fileOf(shared) {
  const { headers } = shared;
  return new File([await shared.arrayBuffer()], decodeURIComponent(headers.get("File-Name")), { type: headers.get("Content-Type") });
}

/** Store them as a scan, or as a pile if they are several, and give its address. Until then they stay where they are. */
export async function takeShared(id) {
  const [shelf, place] = [await globalThis.caches?.open("binairo.shared"), `${ROOT}share/${encodeURIComponent(id)}`];
  const shared = (await shelf?.matchAll(place, { ignoreSearch: true })) ?? [];
  if (!shared.length) throw new Problem("scan", tr("The shared file is no longer waiting. Look under the recent scans, or share it again."));
  const files = await Promise.all(shared.map(fileOf));
  const [pile, scan] = files.length > 1 ? [new Pile(id)] : [null, Scan.ofFile(files[0])];
  scan?.keep();
  await (pile ? pile.add(files) : scan.written);
  await shelf.delete(place, { ignoreSearch: true });
  return pile ? pileAddress(pile) : scanAddress(scan.record);
}
