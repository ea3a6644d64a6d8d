// The service worker, which keeps a copy of the site. The build puts the constant `SITE` above this.
/* global SITE, self, caches, fetch, Request */

// Other sites may share the host.
const prefix = `puzzle ${self.registration.scope} `;
const name = prefix + SITE.version;

self.addEventListener("install", (event) => {
  const requests = SITE.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(name).then((cache) => cache.addAll(requests)));
});

// A new version takes over only when no page of the old one is open, so that one can still start its workers.
self.addEventListener("activate", (event) => {
  const dropOld = (names) =>
    names.filter((old) => old.startsWith(prefix) && old !== name).map((old) => caches.delete(old));
  event.waitUntil(caches.keys().then((names) => Promise.all([...dropOld(names), self.clients.claim()])));
});

self.addEventListener("fetch", (event) => {
  const wanted = event.request.url.replace(/index\.html(?=$|[?#])/, "");
  const copy = caches.match(wanted, { cacheName: name, ignoreSearch: true, ignoreVary: true });
  event.respondWith(copy.then((response) => response ?? fetch(event.request)));
});
