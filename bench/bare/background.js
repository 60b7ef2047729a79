chrome.runtime.onConnect.addListener((page) => {
  const host = chrome.runtime.connectNative("org.pagecl.bare");
  page.onMessage.addListener((text) => host.postMessage({ text }));
  host.onMessage.addListener(({ text }) => page.postMessage(text));
});
