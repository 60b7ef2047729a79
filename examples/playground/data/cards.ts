/** Shows how each data file was read: its first rows, and a switch for each choice that the reader made. */
import type { Dataset, Question } from "../../../sdk/data/index.ts";
import { element, formatCount } from "../../frame/dom.ts";
import { button, tableOf } from "../results/panel.ts";
import { datasetOf, isPicture, type Reading } from "./files.ts";

const SHOWN_ROWS = 4;
const SHOWN_COLUMNS = 8;

export interface CardActions {
  answer(reading: Reading): void;
  remove(): void;
}

function describe({ shape, rows, columns, names }: Dataset, name: string): string {
  if (isPicture(name) || (names.length === 0 && shape.length > 2)) return shape.map(formatCount).join(" × ");
  const counted = (count: number, noun: string) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
  return `${counted(rows, "row")} of ${counted(columns.length, "column")}`;
}

function firstRows(dataset: Dataset): HTMLElement {
  const columns = dataset.columns.slice(0, SHOWN_COLUMNS);
  const more = columns.length < dataset.columns.length ? ["…"] : [];
  function cell(row: number, column: number): string {
    try {
      return String(dataset.at(row, column));
    } catch {
      return "no number";
    }
  }
  const headings = columns.map((column) => dataset.names[column] || `column ${column + 1}`);
  const rows = Array.from({ length: Math.min(dataset.rows, SHOWN_ROWS) }, (_, row) => [
    ...columns.map((column) => cell(row, column)),
    ...more,
  ]);
  return tableOf([...headings, ...more], rows);
}

function switchFor({ name, text, yes, no, answer, isOpen }: Question, choose: (answer: boolean) => void): HTMLElement {
  const choice = (label: string, value: boolean) =>
    Object.assign(
      button(label, () => choose(value)),
      { name: `${name} ${value}`, ariaPressed: `${!isOpen && answer === value}` },
    );
  const words = isOpen ? `Please choose. ${text}` : text;
  return element("p", { className: isOpen ? "bar open" : "bar" }, words, choice(yes, true), choice(no, false));
}

/** A card for a file that `isRead` is filled in once the file has been read. */
export function cardFor(file: File, reading: Reading | undefined, isRead: boolean, actions: CardActions): HTMLElement {
  const remove = Object.assign(button("×", actions.remove), { ariaLabel: `Remove ${file.name}` });
  const size = element("span", { className: "note" });
  const title = element("p", { className: "bar" }, element("code", {}, file.name), size, remove);
  const card = element("li", { className: "card" }, title);
  function show(dataset: Dataset): void {
    size.append(describe(dataset, file.name));
    const switches = dataset.questions.map((question) =>
      switchFor(question, (answer) => actions.answer({ ...reading, [question.name]: answer })),
    );
    card.append(...switches, isPicture(file.name) ? "" : firstRows(dataset));
  }
  function showFailure({ message }: Error): void {
    const undo = reading ? button("Undo my choices", () => actions.answer({})) : "";
    card.append(element("p", { className: "bar open" }, message, undo));
  }
  if (isRead) datasetOf(file, reading).then(show, showFailure);
  return card;
}
