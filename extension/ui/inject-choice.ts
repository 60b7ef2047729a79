/** The choice of where pages get `cl`, which the first-run page and the options both offer. */
import type { Inject, Settings } from "../background/envelope.ts";
import { find } from "./dom.ts";

const radios = () => document.querySelectorAll<HTMLInputElement>("[name=inject]");

export function showInject({ inject }: Settings): void {
  for (const radio of radios()) radio.checked = radio.value === inject;
  find<HTMLFieldSetElement>("#inject").disabled = false;
}

export function onInjectChosen(save: (inject: Inject) => void): void {
  for (const radio of radios()) radio.addEventListener("change", () => save(radio.value as Inject));
}
