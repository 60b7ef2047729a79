/** The moderators' list of members. */
import { useState } from "preact/hooks";
import { post, type Role } from "../api.ts";
import { date } from "../format.ts";
import { useAction, useList } from "../hooks.ts";
import { useSession } from "../session.ts";
import { MemberLink } from "./answers.tsx";
import { Failure, Listed, Notice } from "./basics.tsx";

interface Member {
  id: number;
  name: string;
  role: Role;
  /** What a suspended member was before. */
  formerRole: Role | null;
  created: number;
}

interface ResetLink {
  token: string;
  expires: number;
}

function ResetLinkNotice({ name, link }: { name: string; link: ResetLink }) {
  // The token is in the fragment, which reaches no server's log.
  const address = `${location.origin}/reset#${link.token}`;
  return (
    <Notice kind="good" reveal>
      <label>
        Give this link to {name} alone. It sets a new password once, until {date(link.expires)}.
        <input readOnly name="link" value={address} onFocus={(event) => event.currentTarget.select()} />
      </label>
    </Notice>
  );
}

function MemberRow({ member: { name, role, formerRole, created }, reload }: { member: Member; reload(): void }) {
  const { user } = useSession();
  const { error, perform } = useAction();
  const [link, setLink] = useState<ResetLink>();
  const setRole = (wanted: Role) => perform(() => post("/moderation/role", { name, role: wanted }).then(reload));
  const suspension = `Suspend ${name}? They are signed out, and their comments and runs are hidden until you lift it.`;
  const actions: Record<string, () => unknown> =
    role === "suspended"
      ? { "Lift the suspension": () => setRole(formerRole ?? "member") }
      : {
          "Password link": () => perform(() => post<ResetLink>("/moderation/reset-link", { name }).then(setLink)),
          ...(role === "member"
            ? { "Make moderator": () => confirm(`Make ${name} a moderator?`) && setRole("moderator") }
            : { "Make member": () => setRole("member") }),
          Suspend: () => confirm(suspension) && setRole("suspended"),
        };
  return (
    <li data-member={name}>
      <div>
        <MemberLink name={name} />
        <small>
          {role} · joined {date(created)}
        </small>
      </div>
      <div class="controls">
        {name !== user?.name &&
          Object.entries(actions).map(([label, act]) => (
            <button key={label} type="button" onClick={act}>
              {label}
            </button>
          ))}
      </div>
      {link && <ResetLinkNotice name={name} link={link} />}
      <Failure error={error} />
    </li>
  );
}

export function Members() {
  const members = useList<Member>("/moderation/members");
  return (
    <Listed from={members} empty="There are no members.">
      {(items) => (
        <ul class="rows members">
          {items.map((member) => (
            <MemberRow key={member.id} member={member} reload={members.reload} />
          ))}
        </ul>
      )}
    </Listed>
  );
}
