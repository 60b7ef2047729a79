/** The start of each of the threads, which its first message tells what to be. */
import { help } from "../../driver/cpu/helper.ts";
import { serveCompiler } from "./compiler/serve.ts";
import type { Report, Role } from "./messages.ts";
import { parent } from "./platform.ts";
import { serveSession } from "./session/serve.ts";

parent().onmessage = async ({ data: role }: MessageEvent<Role>) => {
  const report = (message: Report): void => role.reports.postMessage(message);
  try {
    if (role.role === "helper") help(role.session);
    else await (role.role === "session" ? serveSession(role) : serveCompiler(role));
    report({ type: "started" });
  } catch (error) {
    report({ type: "ended", message: `the built-in devices did not start: ${(error as Error).message}` });
  }
};
