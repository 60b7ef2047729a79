import { type AnswerSummary, post, type Role, type Session, type Settings } from "../api.ts";
import { AnswerList, Form, Listed, Notice } from "../components/basics.tsx";
import { date } from "../format.ts";
import { useAction, useList, useSession, useTitle } from "../hooks.ts";

interface Member {
  id: number;
  name: string;
  role: Role;
  created: number;
}

const ROLES: Role[] = ["member", "moderator", "suspended"];
const SETTINGS: [keyof Settings, string][] = [
  ["publishAtOnce", "Publish new answers at once, for a class that you trust"],
  ["registrationOpen", "Let new members join"],
];

function SettingsView() {
  const { settings, update } = useSession();
  const { error, perform } = useAction();
  const toggle = (name: keyof Settings) =>
    perform(() => post<Session>("/moderation/settings", { [name]: !settings[name] }).then(update));
  return (
    <>
      {SETTINGS.map(([name, label]) => (
        <label key={name} class="inline setting">
          <input type="checkbox" name={name} checked={settings[name]} onChange={() => toggle(name)} />
          {label}
        </label>
      ))}
      {error && <Notice kind="bad">{error}</Notice>}
    </>
  );
}

function Members() {
  const members = useList<Member>("/moderation/members");
  return (
    <Listed from={members} empty="There are no members.">
      {(items) => (
        <ul class="rows members">
          {items.map(({ id, name, role, created }) => (
            <li key={id}>
              <div>
                {name}
                <small>
                  {role} · joined {date(created)}
                </small>
              </div>
              <Form
                label={`Role of ${name}`}
                submit={(fields) => post("/moderation/role", { ...fields, name }).then(members.reload)}
              >
                <select name="role" aria-label={`New role of ${name}`}>
                  {ROLES.toSorted((a, b) => Number(b === role) - Number(a === role)).map((choice) => (
                    <option key={choice}>{choice}</option>
                  ))}
                </select>{" "}
                <button type="submit">Set role</button>
              </Form>
            </li>
          ))}
        </ul>
      )}
    </Listed>
  );
}

function Moderation() {
  return (
    <>
      <h1>Moderation</h1>
      <div class="with-side">
        <section class="panel">
          <h2>Waiting for a check</h2>
          <AnswerList from={useList<AnswerSummary>("/moderation/pending")} empty="No answer is waiting." mixed />
        </section>
        <section class="panel">
          <h2>Settings</h2>
          <SettingsView />
        </section>
      </div>
      <section class="panel">
        <h2>Members</h2>
        <p class="hint">Suspending a member signs them out, and takes their runs out of every median for good.</p>
        <Members />
      </section>
    </>
  );
}

export function ModerationPage() {
  useTitle("Moderation");
  return useSession().user?.role === "moderator" ? (
    <Moderation />
  ) : (
    <Notice kind="bad">This page is for moderators.</Notice>
  );
}
