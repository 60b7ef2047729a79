/** Keeps projects in the browser. A link or an import becomes a project of its own, and so overwrites nothing. */
import { createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";
import type { Project } from "./project.ts";

export type Stored = Omit<Project, "data">;

const store = createStore("pagecl-playground", "projects");
const OPEN_KEY = "pagecl-playground:open";
/** Data files are stored apart, so that typing does not write them again. */
let savedData: File[] | undefined;

/** The latest first. */
export async function listProjects(): Promise<Stored[]> {
  const names = (await keys<string>(store)).filter((key) => key.startsWith("project "));
  const found = await getMany<Stored>(names, store);
  return found.filter((project) => project !== undefined).sort((a, b) => b.changedAt - a.changedAt);
}

/** Without an id, gives the project that this tab had open, or else the latest. */
export async function loadProject(id = sessionStorage.getItem(OPEN_KEY)): Promise<Project | undefined> {
  const all = await listProjects();
  const found = all.find((project) => project.id === id) ?? all[0];
  if (!found) return undefined;
  sessionStorage.setItem(OPEN_KEY, found.id);
  savedData = (await get<File[]>(`data ${found.id}`, store)) ?? [];
  return { ...found, data: savedData };
}

/** `project.data` is replaced when it changes, never changed in place. */
export async function saveProject({ data, ...project }: Project): Promise<void> {
  const entries: [string, unknown][] = [[`project ${project.id}`, { ...project, changedAt: Date.now() }]];
  if (data !== savedData) entries.push([`data ${project.id}`, data]);
  sessionStorage.setItem(OPEN_KEY, project.id);
  await setMany(entries, store);
  savedData = data;
}

export function deleteProject(id: string): Promise<void> {
  return delMany([`project ${id}`, `data ${id}`], store);
}
