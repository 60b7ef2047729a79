/** With `ssl-ca`, the site logs in only to a server that proves its name. The servers' own logs say who tried to. */
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { startEngine } from "../../site/support/databases.ts";
import { Client, startSite } from "../../site/support/server.ts";

const folder = mkdtempSync(join(tmpdir(), "pagecl-site-"));
const [trusted, stranger] = ["trusted", "stranger"].map((name) => join(folder, `${name}.pem`));
const servers = {};

/** Stands where the network would: it passes each connection on to `target`, and keeps what the site sends. */
const network = { target: undefined, sent: "", sockets: [] };
const relay = createServer((near) => {
  const far = connect(new URL(network.target.database.url).port, "127.0.0.1");
  near.on("data", (bytes) => {
    network.sent += bytes.toString("latin1");
  });
  for (const socket of [near, far]) socket.on("error", () => {});
  network.sockets.push(near, far);
  near.pipe(far).pipe(near);
});

function urlWith(options) {
  const { username, password, pathname } = new URL(network.target.database.url);
  return `mysql://${username}:${password}@127.0.0.1:${relay.address().port}${pathname}${options}`;
}

const LOGINS = "SELECT COUNT(*) FROM mysql.general_log WHERE command_type = 'Connect' AND argument LIKE 'site@%'";
const loginsAt = async ({ database }) => Number(await database.query(LOGINS));

/** Each certificate is its own authority. Returns the options with which a server shows it. */
function certify(name, subject) {
  const [certificate, key] = ["pem", "key"].map((ending) => join(folder, `${name}.${ending}`));
  const request = ["req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", `/CN=${name}`];
  const files = ["-out", certificate, "-keyout", key];
  execFileSync("openssl", [...request, "-addext", `subjectAltName=${subject}`, ...files], { stdio: "pipe" });
  return [`--ssl-cert=${certificate}`, `--ssl-key=${key}`];
}

beforeAll(async () => {
  const options = {
    plain: ["--skip-ssl"],
    trusted: certify("trusted", "IP:127.0.0.1"),
    stranger: certify("stranger", "DNS:another.test"),
  };
  for (const [name, tls] of Object.entries(options)) {
    const engine = await startEngine("MariaDB", [...tls, "--general-log", "--log-output=TABLE"]);
    servers[name] = { engine, database: await engine.create("tcp") };
  }
  await once(relay.listen(0, "127.0.0.1"), "listening");
});
beforeEach(() => {
  network.sent = "";
});
afterAll(async () => {
  relay.close();
  for (const { engine } of Object.values(servers)) await engine.close();
  rmSync(folder, { recursive: true });
});

test.for([
  ["a server that offers no TLS", "plain", `?ssl-ca=${trusted}`, /SSL is required/],
  ["a certificate from another authority", "trusted", `?ssl-ca=${stranger}`, /self.signed certificate/],
  ["a certificate for another host", "stranger", `?ssl-ca=${stranger}`, /Validation of SSL server certificate/],
  ["an authority's file that is missing", "trusted", `?ssl-ca=${folder}/none.pem`, /No such file/],
  ["ssl-ca with no path", "plain", "?ssl-ca=", /give ssl-ca a path/],
  ["ssl-ca with no value", "plain", "?ssl-ca", /give ssl-ca a path/],
  ["ssl-ca after an & with no ?", "plain", `&ssl-ca=trusted.pem`, /give ssl-ca a path/],
  ["ssl-ca after a second ?", "plain", `?socket=/none?ssl-ca=${trusted}`, /give ssl-ca a path/],
  ["another program's option for TLS", "plain", "?ssl-mode=REQUIRED", /The options are/],
])("%s is refused before the site logs in", async ([, name, options, cause]) => {
  network.target = servers[name];
  const before = await loginsAt(network.target);
  await expect(startSite(urlWith(options))).rejects.toThrow(cause);
  expect(await loginsAt(network.target)).toBe(before);
  expect(network.sent).not.toContain("site");
});

test("a database that may be on another computer gets nothing in clear text, unless its URL says so", async () => {
  network.target = servers.plain;
  // This is the relay's own address, in a spelling that the site does not take for this computer.
  const urlElsewhere = (options) => urlWith(options).replace("@127.0.0.1:", "@127.1:");
  const before = await loginsAt(servers.plain);
  for (const options of ["", "?cleartext=no"]) {
    await expect(startSite(urlElsewhere(options))).rejects.toThrow(/cross the network in clear/);
  }
  expect(await loginsAt(servers.plain)).toBe(before);
  await (await startSite(urlElsewhere("?cleartext=yes"))).kill();
  expect(await loginsAt(servers.plain)).toBeGreaterThan(before);
});

test("the right server gets nothing in clear text, and a reconnection is checked as the first was", async () => {
  network.target = servers.trusted;
  const site = await startSite(urlWith(`?ssl-ca=${trusted}`));
  onTestFinished(() => site.kill());
  const member = await Client.signedUp(site.origin, "member");
  expect(await loginsAt(servers.trusted)).toBeGreaterThan(0);
  const wrongLogins = () => Promise.all([servers.plain, servers.stranger].map(loginsAt));
  const before = await wrongLogins();

  for (const [name, status] of [
    ["plain", 503],
    ["stranger", 503],
    ["trusted", 200],
  ]) {
    network.target = servers[name];
    for (const socket of network.sockets.splice(0)) socket.destroy();
    expect((await member.send("/session")).status).toBe(status);
  }
  expect(await wrongLogins()).toEqual(before);
  expect(network.sent).not.toMatch(/SELECT|member/);
});
