/** The buttons that work on whole projects: switch, new, delete, link and export. */
import { byId, download, element } from "../../frame/dom.ts";
import { showError } from "../../frame/status.ts";
import { type Project, sampleProject } from "./project.ts";
import { toJson, toLink } from "./sharing.ts";
import { deleteProject, listProjects, loadProject, saveProject } from "./storage.ts";

const picker = byId<HTMLSelectElement>("projects");
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export async function showProjects(current: Project): Promise<void> {
  // Without storage there is only the open project, and each save says so.
  const others = (await listProjects().catch(() => [])).filter(({ id }) => id !== current.id);
  const options = others.map(({ id, main, changedAt }) =>
    element("option", { value: id }, `${main}, ${when.format(changedAt)}`),
  );
  picker.replaceChildren(element("option", { value: current.id }, "This project"), ...options);
}

export function connectMenu(current: () => Project, open: (project: Project) => void): void {
  function on(id: string, type: string, action: () => Promise<unknown>): void {
    byId(id).addEventListener(type, () => action().catch(showError));
  }
  on("projects", "change", async () => open((await loadProject(picker.value)) ?? sampleProject()));
  on("new-project", "click", async () => {
    const project = sampleProject();
    await saveProject(project);
    open(project);
  });
  on("delete-project", "click", async () => {
    if (!confirm("Delete this project, with all of its files?")) return;
    await deleteProject(current().id);
    open((await loadProject()) ?? sampleProject());
  });
  on("export", "click", async () => {
    const name = `${current().main.replace(/\.\w+$/, "")}.playground.json`;
    download(name, new Blob([await toJson(current())], { type: "application/json" }));
  });
  on("share", "click", async () => {
    const link = byId<HTMLInputElement>("link");
    link.value = await toLink(current());
    byId("link-row").hidden = false;
    link.select();
    // If the browser refuses the clipboard, the link is still there to copy.
    await navigator.clipboard?.writeText(link.value).catch(() => {});
  });
}
