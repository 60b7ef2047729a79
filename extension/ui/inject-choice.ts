/** The choice of where pages get `cl`, which the first-run page and the options both offer. */
import type { Inject, Settings } from "../background/envelope.ts";
import { find, parse } from "./dom.ts";
import markup from "./inject-choice.html";

const fieldset = find<HTMLFieldSetElement>("#inject");
fieldset.append(...parse(markup));
const radios = fieldset.querySelectorAll<HTMLInputElement>("[name=inject]");

export function showInject({ inject }: Settings): void {
  for (const radio of radios) radio.checked = radio.value === inject;
  fieldset.disabled = false;
}

export function onInjectChosen(save: (inject: Inject) => void): void {
  for (const radio of radios) radio.addEventListener("change", () => save(radio.value as Inject));
}
