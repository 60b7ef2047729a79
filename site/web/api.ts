/** The server's API, and the shapes that it sends. */
import type { Code } from "./runner/messages.ts";

export interface Settings {
  publishAtOnce: boolean;
  registrationOpen: boolean;
}

export type Role = "member" | "moderator" | "suspended";

export interface Session {
  user: { name: string; role: Role } | null;
  csrf: string;
  runner: string;
  settings: Settings;
}

export interface ProblemSummary {
  id: string;
  title: string;
  summary: string;
  fp64: boolean;
  answers: number;
}

export interface Problem extends Omit<ProblemSummary, "answers"> {
  statement: string;
  module: string;
  starter: Code;
  timeLimitSeconds: number;
}

export interface AnswerSummary {
  id: number;
  problem: string;
  author: string;
  revision: number;
  title: string;
  status: "pending" | "published" | "rejected";
  created: number;
}

export interface Answer extends AnswerSummary, Code {
  parent: number;
  comment: string;
  reason: string;
}

export interface StoredDevice {
  type: string;
  vendor: string;
  name: string;
  platform: string;
  computeUnits: number;
  clockMHz: number;
}

export type RunBy = "members" | "author" | "visitors";
export type TimeName = "core" | "copy" | "total";

export interface Series extends StoredDevice, Record<`${TimeName}${"Low" | "Median" | "High"}`, number> {
  device: number;
  pieces: number;
  runBy: RunBy;
  runs: number;
  runners: number;
  javascriptMedian: number;
}

export interface StoredRun extends Record<TimeName, number> {
  id: number;
  runner: string | null;
  runBy: RunBy;
  pieces: number;
  device: string;
  browser: string;
  created: number;
}

export interface Timings {
  series: Series[];
  latest: StoredRun[];
}

export interface RankingRow extends Record<TimeName, number> {
  answer: number;
  title: string;
  author: string;
  runs: number;
  runners: number;
}

export interface Ranking {
  devices: (StoredDevice & { id: number })[];
  device: number;
  ranked: RankingRow[];
  unranked: RankingRow[];
  javascript: number;
}

export interface Page<Item> {
  items: Item[];
  next: number | null;
}

async function request<Reply>(path: string, init?: RequestInit): Promise<Reply> {
  const response = await fetch(`/api/v1${path}`, init).catch(() => {
    throw new Error("The site cannot be reached. What you typed is still here; try again.");
  });
  const body = await response.json().catch(() => undefined);
  if (response.ok && body) return body;
  throw new Error(body?.error ?? `The site answered with status ${response.status}. Try again.`);
}

export function get<Reply>(path: string): Promise<Reply> {
  return request(path);
}

export async function post<Reply>(path: string, body: object = {}): Promise<Reply> {
  // Another tab may have signed in or out since this one loaded, so the token is fetched afresh.
  const { csrf } = await get<Session>("/session");
  return request(path, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRF-Token": csrf },
    body: JSON.stringify(body),
  });
}
