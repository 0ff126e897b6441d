import { expect, test } from "vitest";
import { NEXT_FINDING, type NextFinding } from "../../server/src/lsp/protocol";
import { start } from "./in-process";

const NEVER = 3_600_000;

test.each([
  ["We ⟦recieve⟧ it.", '"recieve" looks misspelled', true],
  ["See the ⟦wrold⟧ now.", '"wrold" looks misspelled (not sure)', true],
  ["The ⟦affect⟧ of it.", '"affect" may be the wrong word here (only a guess)', undefined],
])("%s says how sure it is, and a weak fix is not preferred", async (marked, message, isPreferred) => {
  const { client } = await start({ settings: () => ({ sensitivity: "high" }) });
  const tab = await client.opened("a.md", marked);
  expect(tab.diagnostics[0].message).toBe(message);
  const [first] = await tab.actionsAt(marked.split(/[⟦⟧]/)[1]);
  expect([first.title.split(" ")[0], first.isPreferred]).toEqual(["Change", isPreferred]);
  expect(tab.diagnostics[0].message).toContain(`${message}. Did you mean`);
});

test("a client that names every kind at each move of the cursor gets the menu, and no model runs away from a finding", async () => {
  const { client, speller } = await start();
  const tab = await client.opened("a.md", "We ⟦recieve⟧ it.\n\nSee ⟦teh⟧ end.");
  const only = ["quickfix", "source.fixAll.misprint", "source.misprint.fixAll"];
  expect(await tab.actionsAt("end", { only })).toEqual([]);
  expect(speller.asked("suggest")).toEqual([]);
  expect(await tab.actionsAt("teh", { only })).toEqual(await tab.actionsAt("teh"));
});

test("the next finding is one of the text as it is now, also where its underline still waits", async () => {
  const { client } = await start({ delays: { letter: NEVER, pause: NEVER } });
  const tab = await client.opened("a.md", "We ⟦recieve⟧ ⟦teh⟧ mail. It is");
  const next = (position: object) =>
    client.connection.sendRequest<NextFinding | null>(NEXT_FINDING, { uri: tab.uri, position });
  expect(await next(tab.rangeOf("cieve").start)).toMatchObject({ range: tab.rangeOf("recieve"), number: 1, total: 2 });
  tab.replace("recieve", "do get");
  tab.type(" seperate");
  expect(await next(tab.rangeOf("get").end)).toEqual({
    range: tab.rangeOf("teh"),
    message: '"teh" looks misspelled',
    number: 1,
    total: 2,
  });
  expect(tab.marked).toBe("We do get ⟦teh⟧ mail. It is ⟦seperate⟧");
  expect(await next(tab.rangeOf("seperate").end)).toBeNull();
  await expect(next({})).rejects.toThrow('"position" must be a position');
});
