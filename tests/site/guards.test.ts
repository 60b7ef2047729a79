import { once } from "node:events";
import { request } from "node:http";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Engine, freePort, startEngine } from "./support/databases.ts";
import { Client, PASSWORD, type Site, startSite } from "./support/server.ts";

let engine: Engine;
let site: Site;
let user: Client;

beforeAll(async () => {
  engine = await startEngine("SQLite");
  site = await startSite((await engine.create()).url);
  user = await Client.signedUp(site.origin, "member");
});
afterAll(async () => {
  await site?.kill();
  await engine?.close();
});

/** `fetch` would not send these headers and paths as they are. */
async function raw(path, headers = {}, body = undefined) {
  const method = body === undefined ? "GET" : "POST";
  const [response] = await once(
    request({ host: "127.0.0.1", port: new URL(site.origin).port, path, method, headers }).end(body),
    "response",
  );
  response.resume();
  return response;
}

describe("CSRF", () => {
  const comment = { body: "From elsewhere" };

  test("a post needs its session's token, JSON, and the site's own origin", async () => {
    const other = await Client.signedUp(site.origin, "other");
    for (const [headers, status] of [
      [{ "X-CSRF-Token": "" }, 403],
      [{ "X-CSRF-Token": other.csrf }, 403],
      [{ Origin: site.runner }, 403],
      [{ Origin: "null" }, 403],
      [{ "Content-Type": "text/plain" }, 415],
    ]) {
      expect((await user.send("/answers/1/comments", comment, headers)).status).toBe(status);
    }
    expect((await user.call("/answers/1/comments")).items).toEqual([]);
    expect((await user.send("/answers/1/comments", comment, { Origin: site.origin })).status).toBe(200);
  });

  test("another origin cannot sign a visitor in", async () => {
    const reply = await new Client(site.origin).send(
      "/sign-in",
      { name: "member", password: PASSWORD },
      { Origin: site.runner },
    );
    expect([reply.status, reply.headers.get("Set-Cookie")]).toEqual([403, null]);
  });
});

describe("origins", () => {
  test("the site's pages allow only their own scripts, and no framing", async () => {
    const policy = (await raw("/answers/1")).headers["content-security-policy"].split("; ");
    expect(policy).toEqual(
      expect.arrayContaining([
        "default-src 'none'",
        "script-src 'self'",
        "frame-ancestors 'none'",
        `frame-src ${site.runner}`,
      ]),
    );
  });

  test("the runner's origin has no API and no page of the site, and the site's has no runner", async () => {
    const Host = new URL(site.runner).host;
    for (const path of ["/api/v1/session", "/main.js", "/answers/1", "/../site/main.js"])
      expect((await raw(path, { Host })).statusCode).toBe(404);
    expect((await raw("/worker.js", { Host })).headers["content-security-policy"]).toMatch(
      /^default-src 'none'; script-src blob:;/,
    );
    expect((await raw("/worker.js")).statusCode).toBe(404);
  });

  test("behind an https proxy the cookie is secure, and limits count each client's own address", async () => {
    const port = await freePort();
    const flags = [
      "--port",
      `${port}`,
      "--behind-proxy",
      "--origin",
      "https://Class.Test:443/",
      "--runner-origin",
      "https://run.test",
    ];
    const proxied = await startSite((await engine.create()).url, flags);
    try {
      const from = (address) =>
        new Client(`http://127.0.0.1:${port}`, { Origin: "https://class.test", "X-Forwarded-For": address });
      const { headers } = await from("192.0.2.1").send("/sign-up", { name: "far", password: PASSWORD });
      expect(headers.get("Set-Cookie")).toMatch(/^__Host-.*HttpOnly; SameSite=Lax.*Secure$/);
      const guess = (address, password) => from(address).send("/sign-in", { name: "far", password });
      const guesses = await Promise.all(
        Array.from({ length: 12 }, (_, i) => guess(`192.0.2.${100 + i}, 192.0.2.2`, "wrong")),
      );
      expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(403), 429, 429]);
      expect((await guess("192.0.2.2", PASSWORD)).status).toBe(429);
      expect((await guess("192.0.2.1", PASSWORD)).status).toBe(200);
    } finally {
      await proxied.kill();
    }
  });
});

describe("limits", () => {
  test.each([
    [{ title: "x".repeat(121) }, /"title" has 121 characters; the limit is 120/],
    [{ title: " " }, /"title" is empty/],
    [{ title: "two\nlines" }, /one line/],
    [{ title: ["list"] }, /"title" must be text/],
    [{ script: "x".repeat(100_001) }, /limit is 100000/],
    [{ kernel: "a\0b" }, /NUL/],
    [{ parent: 1.5 }, /whole number/],
    [{ script: "x".repeat(2 ** 20) }, /413: .*1 MiB/],
  ])("a bad field is refused by name (%#)", async (fields, message) => {
    await expect(user.postAnswer(fields)).rejects.toThrow(message);
  });

  test("a body that is not a JSON object, or hides its size, is refused", async () => {
    for (const body of ["", "{", "[]", '{"body":"\\ud800"}', `{"body":${"[".repeat(200_000)}${"]".repeat(200_000)}}`]) {
      expect((await user.send("/answers/1/comments", body)).status).toBe(400);
    }
    for (const hiding of [{ "Transfer-Encoding": "chunked" }, { "Content-Encoding": "gzip" }]) {
      expect((await raw("/api/v1/sign-in", { "Content-Type": "application/json", ...hiding }, "")).statusCode).toBe(
        411,
      );
    }
  });

  test("an address that names nothing gets an error in JSON", async () => {
    for (const path of ["/answers/999", `/answers/${"9".repeat(30)}`, "/problems/none", "/none"]) {
      expect(await user.send(path)).toMatchObject({ status: 404, error: expect.stringMatching(/There is no/) });
    }
    expect((await user.send("/problems/n-body/answers?cursor=-1")).error).toMatch(/whole number/);
  });

  test("answers and shared runs are limited in rate, for each member apart", async () => {
    const eager = await Client.signedUp(site.origin, "eager");
    for (let i = 0; i < 60; i++) await eager.postAnswer();
    const refused = await eager.send("/problems/n-body/answers", { title: "More", script: "x" });
    expect(refused).toMatchObject({ status: 429, error: expect.stringMatching(/60 answers in 10 minutes/) });
    expect(Number(refused.headers.get("Retry-After"))).toBeGreaterThan(0);
    for (let i = 0; i < 30; i++) await eager.share(1, Array(20).fill(1));
    await expect(eager.share(1, [1])).rejects.toThrow(/429/);
    await user.postAnswer();
    await user.share(1, [1]);
  });
});
