/**
 * Runs a program's page in a Firefox that no automation is watching. While WebDriver BiDi is connected, about one run in
 * ten of a threaded Emscripten program stalls as it starts a thread, even with no OpenCL and no extension.
 */
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { launch } from "../../../tools/browser/launch.ts";

/** In the page: waits for the line's answer, runs the program in a frame, and sends the line how it ended. */
async function runInFrame(url, line) {
  await fetch(line);
  const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { src: url }));
  const element = (id) => frame.contentDocument.getElementById(id);
  while (!element("output")?.dataset.exit) await new Promise((resolve) => setTimeout(resolve, 50));
  const [output, errors] = ["output", "errors"].map((id) => element(id).textContent);
  const body = JSON.stringify({ exit: element("output").dataset.exit, output, errors });
  await fetch(line, { method: "POST", body });
}

/** The root of the URL's origin must be a page. */
export async function runUnwatched(url) {
  const { origin } = new URL(url);
  const launched = await launch({ browser: "firefox", allow: [origin] });
  const firefox = launched.browser.process();
  const line = createServer().listen(0, "127.0.0.1");
  onTestFinished(async () => {
    if (firefox.kill()) await once(firefox, "exit");
    line.close();
    await launched.close();
  });
  const page = await launched.browser.newPage();
  await page.goto(origin);
  const asked = once(line, "request");
  await page.evaluate(`void (${runInFrame})("${url}", "http://127.0.0.1:${line.address().port}/")`);
  const [, go] = await asked;
  await launched.browser.disconnect();
  go.writeHead(200, { "Access-Control-Allow-Origin": origin }).end();
  const [report] = await once(line, "request");
  return json(report);
}
