// Keeps one release's pages for when the server is out of reach, and receives what is shared to the installed page.
// The server is always asked first, so a new release shows at once. Calls to the API never pass through here.

const RELEASE = "binairo.release.{{ release }}";
const FILES = {{ files | tojson }};
const START = {{ url_for("pages.start") | tojson }};
const SHARE = {{ url_for("pages.share") | tojson }};
const PATIENCE_MS = 4000; // Away from home, a home address does not refuse: it stays silent.

const fromCopy = new Set(); // The tabs whose page is the kept one. Their scripts must be of the same release.

const kept = (path) => caches.match(path, { cacheName: RELEASE, ignoreVary: true });

async function keepRelease() {
  await (await caches.open(RELEASE)).addAll(FILES);
  await skipWaiting();
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith("binairo.release.") && name !== RELEASE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function page({ request, resultingClientId }, path) {
  const asked = fetch(request);
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([asked.catch(() => null), silence]);
  if (answer && answer.status < 500) return answer; // A proxy says 502 for a server that is down.
  const copy = await kept(path);
  if (copy) fromCopy.add(resultingClientId);
  return copy ?? asked;
}

async function file({ request, clientId }, path) {
  const copy = fromCopy.has(clientId) && (await kept(path));
  return copy || fetch(request).catch(async () => (await kept(path)) ?? Response.error());
}

/** Put the files aside for the page, where `takeShared` finds them. If there is no room, the server answers instead. */
async function share(request) {
  try {
    const form = await request.clone().formData();
    const files = form.getAll("file").filter(({ name, size }) => name || size);
    if (!files.length) files.push(new File([form.get("text") ?? ""], "typed.txt", { type: "text/plain" }));
    const [id, shelf] = [crypto.randomUUID(), await caches.open("binairo.shared")];
    for (const [place, shared] of files.entries()) {
      const headers = { "Content-Type": shared.type, "File-Name": encodeURIComponent(shared.name) };
      await shelf.put(`${SHARE}/${id}?${place}`, new Response(shared, { headers }));
    }
    return Response.redirect(`${START}#shared=${id}`, 303);
  } catch {
    return fetch(request);
  }
}

addEventListener("install", (event) => event.waitUntil(keepRelease()));
addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const path = new URL(url).pathname;
  if (method === "POST" && path === SHARE) event.respondWith(share(event.request));
  else if (method === "GET" && FILES.includes(path)) event.respondWith((mode === "navigate" ? page : file)(event, path));
});
