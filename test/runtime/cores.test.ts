import { expect, test } from "vitest";
import { coreQuota } from "../../server/src/runtime/cores";
import { makeFolder } from "../support/folder";

const version1 = (quota: number) => ({
  "proc/self/cgroup": "5:cpuset:/docker/1f\n4:cpu,cpuacct:/docker/1f\n0::/\n",
  "sys/fs/cgroup/cpu/cpu.cfs_quota_us": `${quota}\n`,
  "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n",
});

test.each([
  ["a container", { "proc/self/cgroup": "0::/\n", "sys/fs/cgroup/cpu.max": "100000 100000\n" }, 1],
  ["a container without a limit", { "proc/self/cgroup": "0::/\n", "sys/fs/cgroup/cpu.max": "max 100000\n" }, Infinity],
  [
    "a service in a limited slice",
    {
      "proc/self/cgroup": "0::/ci.slice/job.service\n",
      "sys/fs/cgroup/ci.slice/cpu.max": "75000 50000\n",
      "sys/fs/cgroup/ci.slice/job.service/cpu.max": "400000 100000\n",
    },
    1.5,
  ],
  ["a container under version 1", version1(200_000), 2],
  ["the same without a limit", version1(-1), Infinity],
  ["a system without control groups", {}, Infinity],
])("the quota of %s is read", (_, files, cores) => {
  expect(coreQuota(makeFolder(files))).toBe(cores);
});
