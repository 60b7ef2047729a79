/**
 * Keeps projects in the browser. A link or an import becomes a project of its own, and so overwrites nothing. Tabs that
 * have one project open follow each other's changes. A tab that has missed one saves its own version as a new project.
 */
import { createStore, delMany, get, getMany, keys, promisifyRequest } from "idb-keyval";
import { newId, type Project, settledReadings } from "./project.ts";

/** Data files are stored apart, so that typing does not write them again. `dataSavedAt` tells when they were. */
type Stored = Omit<Project, "data" | "readings"> & Partial<Pick<Project, "readings">> & { dataSavedAt?: number };

const store = createStore("pagecl-playground", "projects");
const OPEN_KEY = "pagecl-playground:open";
const otherTabs = new BroadcastChannel("pagecl-playground");
/** When each list of data files was stored. A list is replaced when it changes, never changed in place. */
const savedAt = new WeakMap<File[], number | undefined>();
/** The latest save of each project, until it has succeeded. */
const unsaved = new WeakMap<Project, object>();

/** The latest first. */
export async function listProjects(): Promise<Stored[]> {
  const names = (await keys<string>(store)).filter((key) => key.startsWith("project "));
  const found = await getMany<Stored>(names, store);
  return found.filter((project) => project !== undefined).sort((a, b) => b.changedAt - a.changedAt);
}

/** `known` is this tab's list of the project's data files, which is kept if the stored one is the same. */
async function withData({ dataSavedAt, ...stored }: Stored, known?: File[]): Promise<Project> {
  const isKnown = known && savedAt.has(known) && savedAt.get(known) === dataSavedAt;
  const data = isKnown ? known : ((await get<File[]>(`data ${stored.id}`, store)) ?? []);
  savedAt.set(data, dataSavedAt);
  return { ...stored, data, readings: stored.readings ?? settledReadings(data) };
}

/** Without an id, gives the project that this tab had open, or else the latest. */
export async function loadProject(id = sessionStorage.getItem(OPEN_KEY)): Promise<Project | undefined> {
  const all = await listProjects();
  const found = all.find((project) => project.id === id) ?? all[0];
  if (!found) return undefined;
  sessionStorage.setItem(OPEN_KEY, found.id);
  return withData(found);
}

/** Calls `take` with each version of the open project that another tab saves, unless this tab has changes of its own. */
export function followOtherTabs(current: () => Project, take: (newer: Project) => void): void {
  otherTabs.onmessage = async ({ data: id }) => {
    const project = current();
    const stored = project.id === id ? await get<Stored>(`project ${id}`, store) : undefined;
    const newer = stored && (await withData(stored, project.data));
    const isWanted = current() === project && project.id === id && !unsaved.has(project);
    if (newer && isWanted && newer.changedAt > project.changedAt) take(newer);
  };
}

/** Tells whether another tab's changes were in the way, so that the project has got a new id. */
function write(projects: IDBObjectStore, project: Project, stored: Stored | undefined): boolean {
  const isForked = stored !== undefined && stored.changedAt > project.changedAt;
  if (isForked) project.id = newId();
  // Each version is later than the one that it replaces, whatever the clock does.
  project.changedAt = Math.max(Date.now(), project.changedAt + 1);
  const { data, ...rest } = project;
  const isDataStored = stored && !isForked && savedAt.has(data) && savedAt.get(data) === stored.dataSavedAt;
  if (!isDataStored) {
    savedAt.set(data, project.changedAt);
    projects.put(data, `data ${project.id}`);
  }
  projects.put({ ...rest, dataSavedAt: savedAt.get(data) }, `project ${project.id}`);
  return isForked;
}

/** The look at the stored version and the write are one transaction, so no other tab can come between them. */
export async function saveProject(project: Project): Promise<{ isForked: boolean }> {
  const save = {};
  unsaved.set(project, save);
  let isForked = false;
  await store("readwrite", (projects) => {
    const attempt = ({ id }: Project) => {
      const request = projects.get(`project ${id}`);
      request.onsuccess = () => {
        // An earlier save may have given the project a new id since this one was asked for.
        if (id === project.id) isForked = write(projects, project, request.result);
        else attempt(project);
      };
    };
    attempt(project);
    return promisifyRequest(projects.transaction);
  });
  if (unsaved.get(project) === save) unsaved.delete(project);
  otherTabs.postMessage(project.id);
  return { isForked };
}

/** A reload of this tab opens this project. */
export function noteOpen({ id }: Project): void {
  sessionStorage.setItem(OPEN_KEY, id);
}

export function deleteProject(id: string): Promise<void> {
  return delMany([`project ${id}`, `data ${id}`], store);
}
