let port;
document.addEventListener("bare:up", ({ detail }) => {
  if (!port) {
    port = chrome.runtime.connect();
    port.onMessage.addListener((text) => document.dispatchEvent(new CustomEvent("bare:down", { detail: text })));
  }
  port.postMessage(detail);
});
