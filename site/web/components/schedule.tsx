/** A problem's dates, in the reader's own time zone. */
import { useState } from "preact/hooks";
import { type Problem, post, type Schedule } from "../api.ts";
import { date } from "../format.ts";
import { Form, Notice } from "./basics.tsx";

export function scheduleText({ state, opens, closes }: Schedule): string {
  if (state === "upcoming") return `Opens ${date(opens)}`;
  return closes ? `${state === "closed" ? "Closed" : "Closes"} ${date(closes)}` : "";
}

export function ScheduleNotice({ schedule }: { schedule: Schedule }) {
  const text = scheduleText(schedule);
  if (!text && !schedule.hidden) return null;
  return (
    <Notice kind="wait">
      {text && `${text}. `}
      {schedule.state === "closed" && "It takes no more answers, but you can still write and run your own."}
      {schedule.hidden && "Members cannot see one another's answers until it closes."}
    </Notice>
  );
}

/** A datetime-local field holds the local time, written as if it were UTC. */
function fieldValue(seconds: number): string {
  if (!seconds) return "";
  const offset = new Date(seconds * 1000).getTimezoneOffset() * 60;
  return new Date((seconds - offset) * 1000).toISOString().slice(0, 16);
}

const secondsOf = (field?: string): number => (field ? new Date(field).getTime() / 1000 : 0);

export function ScheduleForm({ problem: { id, schedule }, onChanged }: { problem: Problem; onChanged(): void }) {
  const [saved, setSaved] = useState(false);
  async function submit({ opens, closes, hideAnswers }: Record<string, string>): Promise<void> {
    setSaved(false);
    const dates = { opens: secondsOf(opens), closes: secondsOf(closes) };
    await post(`/problems/${id}/schedule`, { ...dates, hideAnswers: hideAnswers !== undefined });
    setSaved(true);
    onChanged();
  }
  return (
    <Form label="Dates" submit={submit}>
      <div class="pair">
        <label>
          Opens, or empty if it is open now
          <input type="datetime-local" name="opens" defaultValue={fieldValue(schedule.opens)} />
        </label>
        <label>
          Closes, or empty for never
          <input type="datetime-local" name="closes" defaultValue={fieldValue(schedule.closes)} />
        </label>
      </div>
      <label class="inline setting">
        <input type="checkbox" name="hideAnswers" defaultChecked={schedule.hideAnswers} />
        Hide members' answers from one another until it closes
      </label>
      <p class="hint">
        Times are in your zone, {Intl.DateTimeFormat().resolvedOptions().timeZone}. Built-in answers stay in view unless
        you take them down.
      </p>
      <button type="submit">Save dates</button>
      {saved && (
        <Notice kind="good" reveal>
          Saved.
        </Notice>
      )}
    </Form>
  );
}
