import { expect, test } from "vitest";
import { eventually } from "../runtime/waiting";
import { filler, start } from "./in-process";

// The fake detector doubts "stationery" before "train", and the fake judge finds it wrong.

test("a sure finding is shown before the judge has answered, and a doubt only after", async () => {
  const { client, hold } = await start();
  const release = hold("review");
  const tab = await client.opened("a.md", "We ⟦recieve⟧ a stationery train and a lead pipe.");
  release();
  await tab.shows("We ⟦recieve⟧ a ⟦stationery⟧ train and a lead pipe.");
  expect(client.published("a.md").map(({ diagnostics }) => diagnostics.length)).toEqual([1, 2]);
});

test.each([
  ["a typo comes", "We get a ⟦stationery⟧ train.", "get", "recieve", "We ⟦recieve⟧ a ⟦stationery⟧ train."],
  ["a typo goes", "We ⟦recieve⟧ a ⟦stationery⟧ train.", "recieve", "get", "We get a ⟦stationery⟧ train."],
  [
    "much is pasted",
    "A ⟦stationery⟧ train.",
    "train.",
    `train left.\n\n${filler(30)}`,
    `A ⟦stationery⟧ train left.\n\n${filler(30)}`,
  ],
])("the judge's underline stays while it reads its paragraph again: %s", async (_, before, from, to, after) => {
  const { client, hold } = await start();
  const tab = await client.opened("a.md", before);
  const release = hold("review");
  tab.replace(from, to);
  await tab.shows(after);
  release();
  await eventually(async () =>
    expect(await tab.titlesAt("stationery")).toContain('Change "stationery" to "stationary"'),
  );
  const messages = client
    .published("a.md")
    .filter(({ version }) => version === 2)
    .map(({ diagnostics }) => JSON.stringify(diagnostics));
  expect(messages.filter((message) => !message.includes("stationery"))).toEqual([]);
});

test("and goes once the judge no longer objects", async () => {
  const { client } = await start();
  const tab = await client.opened("a.md", "A ⟦stationery⟧ train and a lead pipe.");
  tab.replace("train", "shop");
  await tab.shows("A stationery shop and a lead pipe.");
});
