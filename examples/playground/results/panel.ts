import { type Content, element } from "../../frame/dom.ts";

export function panel(title: string, ...content: Content[]): HTMLDetailsElement {
  return element("details", { open: true }, element("summary", {}, title), ...content);
}

export function tableOf(headings: string[], rows: string[][]): HTMLElement {
  const line = (tag: "th" | "td", cells: string[]) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const body = element("tbody", {}, ...rows.map((cells) => line("td", cells)));
  return element("div", { className: "table" }, element("table", {}, element("thead", {}, line("th", headings)), body));
}

export function button(text: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", onclick }, text);
}

/** A whole number from `min` to `max`. `changed` hears only valid ones. */
export function numberField(
  label: string,
  value: number,
  [min, max]: [number, number],
  changed: (value: number) => void,
) {
  const input = element("input", { type: "number", value: `${value}`, min: `${min}`, max: `${max}`, required: true });
  input.onchange = () => input.reportValidity() && changed(input.valueAsNumber);
  return { input, view: element("label", {}, label, input) };
}
