import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { WARM_UP } from "../../server/src/runtime/messages";
import { ModelError } from "../../server/src/spelling/model-error";
import { bundle, computer } from "./scripted";
import { eventually, isAlive } from "./waiting";

test("the three models answer from one process, which starts on first use", async () => {
  const { speller, opened } = computer();
  const models = speller();
  expect(models.pid).toBeUndefined();
  expect(await models.detect("teh")).toEqual([{ start: 0, end: 3, kind: "nonword", confidence: 1 }]);
  expect(await models.suggest("a 😀", [{ start: 2, end: 4 }], { beam: 4 })).toEqual([
    [{ text: "😀", probability: 0.25 }],
  ]);
  expect(await models.repair("ofthe")).toBe("ofthe on cpu");
  expect(opened()).toEqual(["cpu"]);
});

describe("the queue", () => {
  test("takes edits, then suggestions, then background work", async () => {
    const { speller, calls, openGate } = computer();
    const models = speller();
    const jobs: Promise<unknown>[] = [models.detect("gate")];
    await eventually(() => expect(calls()).toEqual(["gate"]));
    jobs.push(models.detect("page 1"), models.detect("page 2"), models.repair("fix", { priority: "suggestion" }));
    jobs.push(models.detect("edit", { priority: "edit" }));
    openGate();
    await Promise.all(jobs);
    expect(calls()).toEqual(["gate", "edit", "fix", "page 1", "page 2"]);
  });

  test("lets an edit wait for one model call of a long job, which is done afterwards", async () => {
    const { speller, calls, openGate } = computer();
    const models = speller();
    const long = models.repair("gate|two|three", { priority: "suggestion" });
    await eventually(() => expect(calls()).toEqual(["gate"]));
    const edit = models.detect("edit", { priority: "edit" });
    openGate();
    await edit;
    expect(await long).toBe("gate|two|three on cpu");
    expect(calls()).toEqual(["gate", "edit", "gate", "two", "three"]);
  });

  test("runs background detections of one kind in batches that grow, and edits alone", async () => {
    const { speller, calls, batches, openGate } = computer();
    const models = speller();
    const jobs: Promise<unknown>[] = [models.repair("gate", { priority: "edit" })];
    await eventually(() => expect(calls()).toEqual(["gate"]));
    const text = "x".repeat(250);
    jobs.push(...[1, 2].map(() => models.detect(text, { priority: "edit" })));
    jobs.push(
      ...Array.from({ length: 40 }, (_, at) => models.detect(text, { sensitivity: at >= 37 ? "high" : "normal" })),
    );
    openGate();
    await Promise.all(jobs);
    expect(batches()).toEqual(["1", "1", "2", "4", "8", "16", "7", "3 unscreened"]);
  });

  test("drops cancelled jobs, running or waiting, without waiting for the process", async () => {
    const { speller, calls, openGate } = computer();
    const models = speller();
    const controller = new AbortController();
    const jobs = ["gate|never", ...Array(30).fill("never")].map((text) => models.detect(text, controller));
    await eventually(() => expect(calls()).toEqual(["gate"]));
    controller.abort();
    await Promise.all(jobs.map((job) => expect(job).rejects.toMatchObject({ name: "AbortError" })));
    await expect(models.detect("never", controller)).rejects.toMatchObject({ name: "AbortError" });
    openGate();
    await models.detect("next");
    expect(calls()).toEqual(["gate", "next"]);
  });
});

describe("a fault", () => {
  test.each([
    ["crash once", "The model process was ended by SIGKILL"],
    ["hang once", "The model process stopped answering"],
  ])("(%s) restarts the process and loses no result", async (fault, notice) => {
    const { speller, notices } = computer();
    const models = speller({ timing: { hang: 3000 } });
    const texts = ["before", fault, "after"];
    expect(await Promise.all(texts.map((text) => models.repair(text)))).toEqual(texts.map((text) => `${text} on cpu`));
    expect(notices).toContain(notice);
  });

  test("is not seen in a job that is long but makes progress", async () => {
    const { speller, notices } = computer();
    const models = speller({ timing: { hang: 3000 } });
    await models.start();
    notices.length = 0;
    await models.detect(Array(35).fill("slow").join("|"));
    expect(notices).toEqual([]);
  });

  test("in an idle process is mended at the next call", async () => {
    const models = computer().speller();
    await models.start();
    process.kill(models.pid as number, "SIGKILL");
    await eventually(() => expect(models.pid).toBeUndefined());
    expect(await models.repair("again")).toBe("again on cpu");
  });

  test("that one paragraph always causes fails that paragraph alone", async () => {
    const models = computer().speller();
    const [before, poison, after] = ["before", "crash", "after"].map((text) => models.detect(text));
    await expect(poison).rejects.toThrow("The model process was ended by SIGKILL, time after time");
    expect([await before, await after].flat()).toMatchObject([{ end: 6 }, { end: 5 }]);
  });

  test("that keeps the process from starting fails every call in the end", async () => {
    const models = computer().speller({ entry: "missing.js" });
    const results = await Promise.allSettled(Array.from({ length: 50 }, () => models.detect("a")));
    expect(results.every((result) => result.status === "rejected" && result.reason instanceof ModelError)).toBe(true);
  });

  test("is followed by a pause before the restart", async () => {
    const { speller, notices } = computer();
    const models = speller({ timing: { firstRestart: 3_600_000, longestRestart: 3_600_000 } });
    models.detect("crash once").catch(() => {});
    await eventually(() => expect(notices).toHaveLength(1));
    models.detect("impatient").catch(() => {});
    expect(models.pid).toBeUndefined();
  });

  test("in a model is one line, and the process goes on", async () => {
    const { speller, opened } = computer();
    const models = speller();
    await expect(models.detect("damaged")).rejects.toEqual(new ModelError("It is damaged"));
    expect(await models.repair("next")).toBe("next on cpu");
    expect(opened()).toEqual(["cpu"]);
  });
});

describe("the process ends", () => {
  test("when idle, until it is needed", async () => {
    const { speller, notices } = computer();
    const models = speller({ timing: { idle: 20 } });
    await models.start();
    const pid = models.pid as number;
    await eventually(() => expect(isAlive(pid)).toBe(false));
    expect(await models.repair("again")).toBe("again on cpu");
    expect(notices).toEqual([]);
  });

  test("when it is idle with the judge loaded, and one with the detector alone takes its place", async () => {
    const { speller, calls, notices } = computer();
    const models = speller({ timing: { slimWhenIdle: 1 } });
    await models.detect("sure");
    const pid = models.pid as number;
    await new Promise((resolve) => setTimeout(resolve, 20));
    await models.detect("doubt");
    expect(models.pid).toBe(pid);
    await eventually(() => expect(calls()).toEqual(["sure", "doubt", WARM_UP]));
    await eventually(() => expect([isAlive(pid), isAlive(models.pid as number)]).toEqual([false, true]));
    expect(notices).toEqual([]);
  });

  test("on close, even in the middle of a call", async () => {
    const { speller, calls } = computer();
    const models = speller();
    const stuck = models.detect("gate");
    await eventually(() => expect(calls()).toEqual(["gate"]));
    const pid = models.pid as number;
    models.close();
    await expect(stuck).rejects.toMatchObject({ name: "AbortError" });
    await eventually(() => expect(isAlive(pid)).toBe(false));
  });

  test.each(["is killed", "has nothing left to do"])("when its parent %s", async (fate) => {
    const killed = fate === "is killed";
    const parent = spawn(process.execPath, [
      bundle("parent"),
      JSON.stringify(computer().defaults),
      killed ? "stay" : "",
    ]);
    const exited = once(parent, "exit");
    const pid = Number(String(await once(parent.stdout, "data")));
    expect(pid).toBeGreaterThan(0);
    if (killed) parent.kill("SIGKILL");
    await exited;
    await eventually(() => expect(isAlive(pid)).toBe(false));
  });
});
