/** Rows for "Allow once" grants, from the template #once of the popup or the options. */
import type { OnceGrant } from "../background/commands.ts";
import { call } from "./call.ts";
import { find, instantiate } from "./dom.ts";

export function onceRow(grant: OnceGrant, revoked: () => void): DocumentFragment {
  const { origin, top, machine } = grant;
  const where = top === origin ? "the site" : top;
  const row = instantiate("#once", {
    origin,
    until: `Allowed once${machine ? ` on ${machine}` : ""}, until its tab leaves ${where}`,
  });
  const revoke = find("button", row);
  revoke.ariaLabel = `Revoke ${origin}${machine ? ` on ${machine}` : ""}`;
  revoke.onclick = () => call("revokeOnce", grant).then(revoked);
  return row;
}
