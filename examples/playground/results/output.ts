/** The panel that shows a buffer or an image after a run, and saves it. */
import { download, element, formatCount } from "../../frame/dom.ts";
import { showError } from "../../frame/status.ts";
import { writeCsv, writeNpy } from "../data/save.ts";
import type { Table } from "../data/table.ts";
import { button, panel } from "./panel.ts";
import { VIEWS } from "./views.ts";

type ViewName = keyof typeof VIEWS;

const PREVIEW_VALUES = 16;
/** By buffer, so that the next run is shown as the last one was. */
const chosenViews = new Map<string, ViewName>();

function preview(table: Table): string {
  const rows = Math.min(table.length, Math.ceil(PREVIEW_VALUES / table.columns.length));
  const texts = Array.from({ length: rows }, (_, row) => {
    const cells = table.columns.map((column) => table.text(row, column)).join(", ");
    return table.columns.length > 1 ? `(${cells})` : cells;
  });
  return texts.join(", ") + (rows < table.length ? ", …" : "");
}

export function showOutput(parent: HTMLElement, table: Table, type: string): void {
  const { name, length, layout } = table;
  const names = (Object.keys(VIEWS) as ViewName[]).filter((view) => view !== "Picture" || !layout.isStruct);
  const usual = type.startsWith("image") ? "Picture" : "Table";
  const first = names.find((view) => view === chosenViews.get(name)) ?? usual;
  const options = names.map((view) => element("option", { selected: view === first }, view));
  const picker = element("select", { ariaLabel: `View of ${name}` }, ...options);
  const box = element("div", {});
  picker.onchange = () => {
    chosenViews.set(name, picker.value as ViewName);
    VIEWS[picker.value as ViewName](box, table);
  };
  const saveCsv = () =>
    writeCsv(table, new AbortController().signal).then((csv) => download(`${name}.csv`, csv), showError);
  const saveNpy = () => download(`${name}.npy`, writeNpy(table));
  const bar = element("div", { className: "bar" }, picker, button("Save CSV", saveCsv), button("Save .npy", saveNpy));
  const values = element("pre", { className: "values" }, preview(table));
  const view = panel(
    `${name}: ${formatCount(length)} × ${type.replace("*", "").replace(/^image.*/, "pixel")}`,
    values,
    bar,
    box,
  );
  view.dataset.buffer = name;
  parent.append(view);
  VIEWS[first](box, table);
}
