/** Rows for "Allow once" grants, which the popup and the options both list. */
import type { OnceGrant } from "../background/commands.ts";
import { call } from "./call.ts";
import { find, instantiate, parse } from "./dom.ts";
import markup from "./once-grants.html";

document.body.append(...parse(markup));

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
