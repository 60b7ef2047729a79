/**
 * Runs a function in a Firefox that no automation is watching. While WebDriver BiDi is connected, a Worker that starts
 * another sometimes stalls for good, and so does a threaded Emscripten program, even with no extension.
 */
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { launch } from "../../../tools/browser/launch.ts";

/** In the page: waits for the test's server to answer, runs the work, and sends the server how it ended. */
async function runAndReport(server, work, values) {
  await fetch(server);
  const outcome = await work(...values).then(
    (value) => ({ value }),
    (error) => ({ error: `${error}\n${error.stack}` }),
  );
  await fetch(server, { method: "POST", body: JSON.stringify(outcome) });
}

/** Like Puppeteer's `evaluate`, for an async function in the page at the root of `origin`. Values travel as JSON. */
export async function evaluateUnwatched(origin, work, ...values) {
  const launched = await launch({ browser: "firefox", allow: [origin] });
  const firefox = launched.browser.process();
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(async () => {
    if (firefox.kill()) await once(firefox, "exit");
    server.close();
    await launched.close();
  });
  const page = await launched.browser.newPage();
  await page.goto(origin);
  const asked = once(server, "request");
  const url = `http://127.0.0.1:${server.address().port}/`;
  await page.evaluate(`void (${runAndReport})("${url}", ${work}, ${JSON.stringify(values)})`);
  const [, go] = await asked;
  await launched.browser.disconnect();
  go.writeHead(200, { "Access-Control-Allow-Origin": origin }).end();
  const [report] = await once(server, "request");
  const { value, error } = await json(report);
  if (error) throw new Error(error);
  return value;
}
