/** Asks which machines the site may use. That starts no session and shows no prompt. */
import type { ListedMachine } from "../../client/wire/news.ts";
import { openChannel } from "./channel.ts";

let running: Promise<ListedMachine[]> | undefined;

/** Gives none if the host cannot say. The session that follows then reports the cause. */
export function survey(): Promise<ListedMachine[]> {
  running ??= new Promise<ListedMachine[]>((resolve) => {
    const send = openChannel((message) => resolve(message.type === "machines" ? message.machines : []));
    send({ type: "open", check: false, survey: true });
  }).finally(() => {
    running = undefined;
  });
  return running;
}
