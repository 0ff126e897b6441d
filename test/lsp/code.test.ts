import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMANDS, NEXT_FINDING } from "../../server/src/lsp/protocol";
import { Lexicon } from "../../server/src/spelling/lexicon/lexicon";
import { eventually } from "../runtime/waiting";
import { start } from "./in-process";

const withCode = {
  dictionary: Lexicon.open("models/lexicon.safetensors"),
  files: { ".misprint.json": '{"code": true}' },
};

test("a name's preferred fix is for the whole file, in a language that has no reader", async () => {
  const { client } = await start(withCode);
  const tab = await client.opened("a.lua", "local max⟦Lenght⟧ = MAX_⟦LENGHT⟧\nprint(max⟦Lenght⟧)\n", "lua");
  const [first, ...others] = await tab.actionsAt("Lenght");
  expect(first).toMatchObject({ title: 'Change "Lenght" to "Length" everywhere (3 times)', isPreferred: true });
  expect(others[0].title).toBe('Change "Lenght" to "Length"');
  expect(others.filter((action) => action.isPreferred)).toEqual([]);
  await client.run(first);
  await tab.shows("local maxLength = MAX_LENGTH\nprint(maxLength)\n");
});

test("a fix from a string puts no apostrophe into a name", async () => {
  const { client } = await start(withCode);
  const tab = await client.opened("a.lua", 'it_⟦dosent⟧_work("it ⟦dosent⟧ work")\n', "lua");
  await tab.choose("dosent work", "everywhere");
  expect(tab.text).toBe(`it_doesnt_work("it doesn't work")\n`);
});

test("adding a name leaves its misspelled part an error elsewhere", async () => {
  const { client } = await start(withCode);
  const tab = await client.opened("a.lua", "max⟦Lenght⟧ = min⟦Lenght⟧\n", "lua");
  await tab.choose("Lenght", "project's word list");
  await tab.shows("maxLenght = min⟦Lenght⟧\n");
  expect(readFileSync(join(client.folder, ".misprint-words"), "utf8")).toBe("maxLenght\n");
});

test.each(["project's word list", "Ignore"])(
  "a finding in the file's name is reached, and ended by: %s",
  async (title) => {
    const { client } = await start(withCode);
    const tab = client.open("instalation.md", "It is fine.");
    const first = await client.connection.sendRequest(NEXT_FINDING, { uri: tab.uri });
    expect(first).toMatchObject({ message: expect.stringContaining("in the name of the file"), number: 1 });
    await tab.actionsAt("It");
    expect(tab.diagnostics[0].message).not.toContain("markup");
    await tab.choose("It", title);
    await tab.shows("It is fine.");
  },
);

test("a new file of any type joins the workspace's findings", async () => {
  const { client } = await start(withCode);
  await client.execute(COMMANDS.checkWorkspace);
  writeFileSync(join(client.folder, "new.lua"), "maxLenght = 1\n");
  await eventually(() => expect(client.published("new.lua").at(-1)?.diagnostics).toHaveLength(1));
});

test.each([
  ["a.html", "html", '<p class="teh">We ⟦recieve⟧ it.</p>'],
  ["a.html", "django-html", "<p>We ⟦recieve⟧ {{ teh }}.</p>"],
  ["a.vue", "vue", "<template><p>We ⟦recieve⟧ {{ teh }}.</p></template>"],
  ["a.svelte", "svelte", "<p>We ⟦recieve⟧ {teh}.</p>"],
])("with comments on, %s in the language %s is checked and fixed", async (name, languageId, marked) => {
  const { client } = await start({ settings: () => ({ comments: true }) });
  const tab = await client.opened(name, marked, languageId);
  await tab.choose("recieve");
  await tab.shows(marked.replace("⟦recieve⟧", "receive"));
});
