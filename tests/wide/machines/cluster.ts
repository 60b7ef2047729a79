/** The test cluster for one test file, and the commands that reach it. */
import { afterAll, beforeAll, expect } from "vitest";
import { startCluster } from "../../../tools/cluster/cluster.ts";
import { eventually } from "../../browser/harness/rig.ts";

export const bySsh = (host = "lab", program = "pagecl") => ["ssh", "-T", host, program, "serve", "--stdio"];
export const bySlurm = (options = [], host = "lab", program = "pagecl") => [
  ...["ssh", "-T", host, "srun", "--quiet", "--unbuffered", "--gres=gpu:1", ...options, program, "serve", "--stdio"],
];

export function useCluster() {
  const cluster = {
    /** The state of each job in the queue. */
    jobs: () => cluster.run("squeue", "--noheader", "--format=%T").split("\n").filter(Boolean),
    leavesNothing: () =>
      eventually(() => {
        expect(cluster.jobs()).toEqual([]);
        expect(cluster.processes().filter((line) => /serve --stdio|--worker|srun|slurmstepd|sleep/.test(line))).toEqual(
          [],
        );
      }),
  };
  beforeAll(async () => void Object.assign(cluster, await startCluster()));
  afterAll(() => cluster.close?.());
  return cluster;
}
