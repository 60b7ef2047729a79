/**
 * The service worker of `isolate()`. It keeps no copy of any file. Isolation bars most content of other origins, so
 * only the pages that have asked for it get the headers, with their frames. Workers get them too.
 */
import { ASKERS } from "./isolation.ts";

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

async function hasAsked(page: string): Promise<boolean> {
  return page !== "" && (await caches.match(page, { cacheName: ASKERS, ignoreSearch: true })) !== undefined;
}

async function answer(request: Request): Promise<Response> {
  const { destination, url, referrer } = request;
  const response = await fetch(request);
  const isWanted = destination === "worker" || (await hasAsked(destination === "iframe" ? referrer : url));
  // A redirect has status 0, and cannot be copied.
  if (!isWanted || response.status === 0) return response;
  const isolated = new Response(response.body, response);
  isolated.headers.set("Cross-Origin-Opener-Policy", "same-origin");
  isolated.headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return isolated;
}

addEventListener("fetch", (given) => {
  const event = given as FetchEvent;
  if (["document", "iframe", "worker"].includes(event.request.destination)) event.respondWith(answer(event.request));
});
