// A file from the device's share sheet, which the service worker has put aside.

import { Problem, ROOT } from "../common/api.js";
import { tr } from "../common/words.js";

export async function takeShared(id) {
  const [shelf, place] = [await globalThis.caches?.open("binairo.shared"), `${ROOT}share/${encodeURIComponent(id)}`];
  const shared = await shelf?.match(place);
  if (!shared) throw new Problem("scan", tr("The shared file is no longer waiting. Look under the recent scans, or share it again."));
  const bytes = await shared.arrayBuffer();
  await shelf.delete(place);
  return new File([bytes], decodeURIComponent(shared.headers.get("File-Name")), { type: shared.headers.get("Content-Type") });
}
