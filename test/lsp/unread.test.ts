import { expect, test } from "vitest";
import { COMMANDS, DOCUMENT_STATUS } from "../../server/src/lsp/protocol";
import { eventually } from "../runtime/waiting";
import { start, WITH_STATUS } from "./in-process";

const SWITCH = "<!-- misprint: disable -->";
const MOSTLY_OFF = `We ⟦recieve⟧ it.\n\n${SWITCH}\n\nAll of this long paragraph is passed over, and it is most of the text.\n`;
const UNREAD = /most of it was not checked: ./;

test("a document's status says that most of it is passed over, for as long as that is so", async () => {
  const { client } = await start({ params: WITH_STATUS });
  const tab = await client.opened("a.md", MOSTLY_OFF);
  tab.replace(SWITCH, "");
  await eventually(() =>
    expect(client.sent(DOCUMENT_STATUS)).toEqual([
      { uri: tab.uri, unread: expect.stringMatching(UNREAD) },
      { uri: tab.uri },
    ]),
  );
  expect(client.messages()).toEqual([]);
});

test("an editor without a status gets one message", async () => {
  const { client } = await start();
  const tab = await client.opened("a.md", MOSTLY_OFF);
  for (const [from, to] of [
    ["disable", "enable"],
    ["enable", "disable"],
  ]) {
    tab.replace(from, to);
    await tab.shows(MOSTLY_OFF.replace("disable", to));
  }
  await client.roundTrip();
  expect(client.messages()).toEqual([expect.stringMatching(UNREAD)]);
});

test.each([
  [0, 1],
  [3_600_000, 0],
])("where an edit is the cause, the message waits for the long pause (%i ms)", async (longPause, messages) => {
  const { client } = await start({ delays: { longPause } });
  const tab = await client.opened("a.md", MOSTLY_OFF.replace("disable", "enable"));
  tab.replace("enable", "disable");
  await tab.shows(MOSTLY_OFF);
  await eventually(() => expect(client.messages()).toHaveLength(messages));
});

test("a check of the workspace counts such files, open or not", async () => {
  const { client } = await start({ files: { "a.md": MOSTLY_OFF, "b.md": MOSTLY_OFF, "c.md": "It is fine." } });
  await client.opened("a.md", MOSTLY_OFF);
  await client.execute(COMMANDS.checkWorkspace, { announce: true });
  expect(client.messages().at(-1)).toContain("It passed over most of 2 files; the log says why.");
});

test.each([
  ["untitled:1", "skill"],
  ["SKILL.md", "a-language-of-tomorrow"],
])("%s in the language %s is Markdown", async (name, languageId) => {
  const { client } = await start();
  await client.opened(name, "We ⟦recieve⟧ it.\n\n    We recieve code.\n", languageId);
});
