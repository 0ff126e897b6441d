import { readFileSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { join } from "node:path";

const MOST_PROCESSES = 6;
/** A model process takes up to 600 MB, with the judge. */
const MEMORY_FOR_EACH = 2 ** 30;

/** How many model processes may share a large check: one for each core, as far as a quota and memory allow. */
export function processCount(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  const cores = Math.min(availableParallelism(), Math.round(coreQuota()));
  return Math.max(1, Math.min(cores, MOST_PROCESSES, Math.floor(memory / MEMORY_FOR_EACH)));
}

/**
 * How many cores' worth of time Linux's control groups allow this process, as `docker run --cpus` sets it. Node 20
 * counts the host's cores whatever the quota is. The lowest quota of the process's group and those above it holds.
 */
export function coreQuota(root = "/"): number {
  const quotas = read(join(root, "proc/self/cgroup"))
    .split("\n")
    .flatMap((line) => {
      const [, controllers, group] = /^\d+:([^:]*):(.*)/.exec(line) ?? [];
      if (controllers === "") return foldersUpFrom(join(root, "sys/fs/cgroup"), group).map(version2Quota);
      if (!controllers?.split(",").includes("cpu")) return [];
      return foldersUpFrom(join(root, "sys/fs/cgroup/cpu"), group).map(version1Quota);
    });
  // Where there is no limit, the files say "max" or -1, or are missing.
  return Math.min(...quotas.filter((quota) => quota > 0));
}

/** A container may see its own group at the mount point, although it is told the group's full path. */
function foldersUpFrom(mount: string, group: string): string[] {
  const names = group.split("/");
  return names.map((_, depth) => join(mount, ...names.slice(0, depth + 1)));
}

function version2Quota(folder: string): number {
  const [quota, period] = read(join(folder, "cpu.max")).split(" ");
  return Number(quota) / Number(period);
}

function version1Quota(folder: string): number {
  return Number(read(join(folder, "cpu.cfs_quota_us"))) / Number(read(join(folder, "cpu.cfs_period_us")));
}

function read(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
