/** Nothing about a visitor's machine leaves it before they agree. */
import { useEffect, useState } from "preact/hooks";
import { newPostKey, post, type RunBy } from "../api.ts";
import { browserName } from "../format.ts";
import { useAction } from "../hooks.ts";
import type { Device } from "../runner/messages.ts";
import { useSession } from "../session.ts";
import { recall, remember } from "../stored.ts";
import type { Run } from "../use-runner.ts";
import { Failure, Notice } from "./basics.tsx";

const OUTCOMES: Record<RunBy, string> = {
  members: "Shared. Thank you.",
  author: "Shared, and marked as the author's own. Only other members' runs rank an answer.",
  visitors: "Shared as a visitor's. Sign in to make your runs count in the ranking.",
};
const SWEEP_OUTCOME = "Shared. A sweep is charted under Timings. Only a plain Run counts in the ranking.";

interface ShareProps {
  answer: number;
  run: Run;
  device: Device;
  onShared(): void;
}

export function Share({ answer, run, device, onShared }: ShareProps) {
  const { user } = useSession();
  // Consent is one person's, and a classroom's browser has many.
  const consent = `share:${user?.name ?? ""}`;
  const [always, setAlways] = useState(() => recall<boolean>(consent) === true);
  const [sharedAs, setSharedAs] = useState<RunBy>();
  const [key] = useState(newPostKey);
  const { error, perform } = useAction();
  const browser = browserName(navigator.userAgent);

  function share(): void {
    const { type, vendor, name, platform, driver, computeUnits, clockMHz } = device;
    const described = { type, vendor, name, platform, driver, computeUnits, clockMHz };
    const body = { device: described, browser, runs: run.timings, javascript: run.javascript, key };
    perform(async () => {
      setSharedAs((await post<{ runBy: RunBy }>(`/answers/${answer}/runs`, body)).runBy);
      onShared();
    });
  }
  useEffect(() => {
    if (always) share();
  }, []);

  return (
    <div class="share">
      {sharedAs ? (
        <Notice kind="good">{run.timings.some(({ pieces }) => pieces) ? SWEEP_OUTCOME : OUTCOMES[sharedAs]}</Notice>
      ) : (
        <p>
          Sharing publishes these times with your browser ({browser}), this device's name, vendor, clock, number of
          units and driver{user && ", and your name"}.
        </p>
      )}
      <div class="controls">
        {!sharedAs && (
          <button type="button" class="primary" onClick={share}>
            Share these timings
          </button>
        )}
        <label class="inline">
          <input
            type="checkbox"
            checked={always}
            onChange={({ currentTarget: { checked } }) => {
              setAlways(checked);
              remember(consent, checked);
            }}
          />
          Share my later runs without asking
        </label>
      </div>
      <Failure error={error} />
    </div>
  );
}
