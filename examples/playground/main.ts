import { byId, onFiles } from "../frame/dom.ts";
import { type Cause, type Example, example } from "../frame/frame.ts";
import { clearResults, showError, showStatus } from "../frame/status.ts";
import { readText } from "./data/files.ts";
import { connectMenu, showProjects } from "./project/menu.ts";
import { type Project, sampleProject } from "./project/project.ts";
import { fromJson, fromLink, LINK_PREFIX } from "./project/sharing.ts";
import { loadProject, saveProject } from "./project/storage.ts";
import { runsOf } from "./runs.ts";
import { Workspace } from "./workspace.ts";

/** The limit on data files, as base64, and room for the sources. */
const MOST_EXPORT_MIB = 400;

const hasLink = () => location.hash.startsWith(LINK_PREFIX);
const workspace: Workspace = new Workspace((await loadProject().catch(() => undefined)) ?? sampleProject(), {
  rebuild() {
    if (workspace.project.isUnreviewed) workspace.forms.showUnbuilt();
    else playground.request("edit");
  },
  outdate: () => playground.outdate(),
});

/** Only the sample runs unasked. The user's own kernel may be endless, and a stranger's is not even built. */
function automatic(): Cause | undefined {
  const { isUnreviewed, isSample } = workspace.project;
  if (isUnreviewed)
    showStatus("stopped", "This project came from elsewhere, and nothing of it has run. Read it, then press Run.");
  if (isUnreviewed || hasLink()) return undefined;
  return isSample ? "run" : "edit";
}

const playground: Example = example(async (gpu, signal) => runsOf(workspace, gpu, signal), automatic);

async function open(project: Project): Promise<void> {
  await playground.interrupt();
  clearResults();
  workspace.open(project);
  const cause = automatic();
  if (cause) playground.request(cause);
  await showProjects(project);
}

/** Once the project is saved, a reload must find it with its later changes, and not the link again. */
async function adopt(project: Project): Promise<void> {
  await saveProject(project).then(
    () => history.replaceState(null, "", location.pathname),
    () => {},
  );
  await open(project);
}

/** If the link cannot be opened, the project that was open stays, and gets its forms. */
async function openLink(): Promise<void> {
  if (!hasLink()) return;
  try {
    await adopt(await fromLink(location.hash));
  } catch (error) {
    history.replaceState(null, "", location.pathname);
    showError(error);
    if (byId("arguments").hasChildNodes() || workspace.project.isUnreviewed) return;
    await playground.request("edit");
    showError(error);
  }
}

async function take(files: File[]): Promise<void> {
  const exported = files.find(({ name }) => /\.json$/i.test(name));
  if (!exported) return workspace.addFiles(files);
  if (files.length > 1) throw new Error(`Open ${exported.name} by itself, and then add the other files.`);
  await adopt(fromJson(await readText(exported, MOST_EXPORT_MIB), exported.name));
}

for (const button of document.querySelectorAll("[data-runs]")) {
  button.addEventListener("click", () => {
    // A rebuild that came after this run would clear its results.
    workspace.settle();
    workspace.noteReviewed();
  });
}
byId("build").addEventListener("click", () => {
  workspace.noteReviewed();
  playground.request("edit");
});
function runOnShortcut(event: KeyboardEvent): void {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  byId("run").click();
}
addEventListener("keydown", runOnShortcut, { capture: true });
onFiles("file", (files) => take(files).catch(showError));
connectMenu(() => workspace.project, open);
addEventListener("hashchange", openLink);
openLink();
await showProjects(workspace.project);
