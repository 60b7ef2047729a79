/**
 * The consent prompt. A page decides when it appears, perhaps under a finger that is about to click. So the buttons
 * work only once the window has had the focus for a moment in which nothing was pressed.
 */
import { call } from "./call.ts";
import { find } from "./dom.ts";

const QUIET_MS = 700;
const REFRESH_MS = 300;
const DECISIONS = ["once", "always", "never"] as const;

const promptId = location.hash.slice(1);
let armed = false;
let armingTimer: ReturnType<typeof setTimeout> | undefined;

function setArmed(value: boolean): void {
  armed = value;
  for (const decision of DECISIONS) find(`#${decision}`).ariaDisabled = String(!armed);
}

function restartArming(): void {
  clearTimeout(armingTimer);
  setArmed(false);
  const isShown = find("#origin").textContent !== "";
  if (isShown && document.hasFocus()) armingTimer = setTimeout(() => setArmed(true), QUIET_MS);
}

/** Offers a refusal that is not stored. */
function replaceNever(): void {
  find("#never").hidden = true;
  Object.assign(find("#not-now"), { hidden: false, onclick: () => close() });
}

function showPrivate(): void {
  find("#private").hidden = false;
  find("#always").hidden = true;
  replaceNever();
}

/** No refusal of a machine is stored, because a page could then tell the names that exist from those that do not. */
function showMachine(name: string, command: string[] | undefined): void {
  find("#where").textContent = `the machine “${name}”`;
  find("#whose").textContent = "that machine's";
  find("#command").textContent = command?.join(" ") ?? "";
  find(command ? "#machine" : "#no-machine").hidden = false;
  replaceNever();
  for (const part of document.querySelectorAll<HTMLElement>(".if-possible")) part.hidden = !command;
}

async function refresh(): Promise<void> {
  const question = await call("question", promptId);
  if (!question) return close();
  find("#reload-row").hidden = !question.blocked;
  if (find("#origin").textContent !== "") return;
  find("#origin").textContent = question.origin;
  find("#top").textContent = question.top;
  find("#frame").hidden = question.top === question.origin;
  if (question.machine) showMachine(question.machine, question.command);
  if (question.isPrivate) showPrivate();
  restartArming();
}

for (const type of ["focus", "blur"]) addEventListener(type, restartArming);
for (const type of ["pointerdown", "pointerup", "keydown", "keyup"]) {
  addEventListener(type, () => armed || restartArming(), true);
}
addEventListener("keydown", ({ key }) => key === "Escape" && close());

for (const decision of DECISIONS) {
  find(`#${decision}`).addEventListener("click", ({ isTrusted }) => {
    if (!armed || !isTrusted) return;
    setArmed(false);
    const reload = !find("#reload-row").hidden && find<HTMLInputElement>("#reload").checked;
    void call("answer", promptId, decision, reload);
  });
}

void refresh();
setInterval(refresh, REFRESH_MS);
