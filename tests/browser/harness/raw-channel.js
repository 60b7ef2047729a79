/** Talks to the content script as any page can, without PageCL's page script. */
globalThis.rawChannel = (channel) => {
  const received = [];
  let wake = () => {};
  document.fonts.addEventListener("pagecl:down", ({ detail }) => {
    const message = JSON.parse(detail);
    if (message.channel === channel) received.push(message);
    wake();
  });
  const send = (message) => {
    document.fonts.dispatchEvent(new CustomEvent("pagecl:up", { detail: JSON.stringify({ ...message, channel }) }));
  };
  const take = async () => {
    while (received.length === 0) {
      const { promise, resolve } = Promise.withResolvers();
      wake = resolve;
      await promise;
    }
    return received.shift();
  };
  const takeBlocking = () => {
    while (received.length === 0) send({ type: "wait", ms: 1000 });
    return received.shift();
  };
  return { received, send, take, takeBlocking };
};
