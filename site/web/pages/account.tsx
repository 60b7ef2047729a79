import { useState } from "preact/hooks";
import { type AnswerSummary, post, type Session } from "../api.ts";
import { AnswerList } from "../components/answers.tsx";
import { Form, Notice } from "../components/basics.tsx";
import { forgetDrafts } from "../drafts.ts";
import { useList, useTitle } from "../hooks.ts";
import { memberPath, navigate, signInPath } from "../router.ts";
import { useSession } from "../session.ts";

function PasswordForm() {
  const [changed, setChanged] = useState(false);
  async function submit(fields: object, form: HTMLFormElement): Promise<void> {
    setChanged(false);
    await post("/account/password", fields);
    form.reset();
    setChanged(true);
  }
  return (
    <Form label="Change password" submit={submit}>
      <label>
        Current password
        <input name="current" type="password" required autocomplete="current-password" />
      </label>
      <label>
        New password
        <input name="password" type="password" required autocomplete="new-password" />
      </label>
      <button type="submit">Change password</button>
      {changed && (
        <Notice kind="good" reveal>
          Changed. You are signed out everywhere else.
        </Notice>
      )}
    </Form>
  );
}

function DeletionForm({ name }: { name: string }) {
  const { update, userId } = useSession();
  async function submit(fields: object): Promise<void> {
    if (!confirm(`Delete the account ${name} for good?`)) return;
    const session = await post<Session>("/account/delete", fields);
    forgetDrafts(userId);
    navigate("/");
    update(session);
  }
  return (
    <Form label="Delete account" submit={submit}>
      <p class="hint">Your answers, comments and runs go with it, for good. Other members' forks stay.</p>
      <label>
        Your password
        <input name="password" type="password" required autocomplete="current-password" />
      </label>
      <button type="submit">Delete my account</button>
    </Form>
  );
}

function Account({ name }: { name: string }) {
  const { update } = useSession();
  async function signOut(): Promise<void> {
    const session = await post<Session>("/sign-out");
    navigate("/");
    update(session);
  }
  return (
    <>
      <div class="heading">
        <div>
          <h1>{name}</h1>
          <a href={memberPath(name)}>Your page and progress</a>
        </div>
        <Form label="Sign out" submit={signOut}>
          <button type="submit">Sign out</button>
        </Form>
      </div>
      <div class="with-side">
        <section class="panel">
          <h2>Your answers</h2>
          <AnswerList from={useList<AnswerSummary>("/account/answers")} empty="You have posted none yet." mixed />
        </section>
        <div>
          <section class="panel">
            <h2>Password</h2>
            <PasswordForm />
          </section>
          <section class="panel">
            <h2>Leave the site</h2>
            <DeletionForm name={name} />
          </section>
        </div>
      </div>
    </>
  );
}

export function AccountPage() {
  const { user } = useSession();
  useTitle("Your account");
  if (user) return <Account name={user.name} />;
  return (
    <Notice kind="wait">
      <a href={signInPath()}>Sign in</a> to see your answers.
    </Notice>
  );
}
