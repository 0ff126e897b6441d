// What the extension API cannot show: the squiggle, the menus and the status bar, here in an untrusted workspace.
import { join } from "node:path";
import { writeIfChanged } from "../../../scripts/files.mjs";
import { withWorkbench } from "./code-server.mjs";

const CHAPTER = String.raw`\section{Results}\label{sec:results}

We trained each model with PyTorch for $10^5$ steps,
as \citet{vaswani2017} did. Most ofthe runs converged.

The pruned network is much faster then the old one,
and the two recieve the same
score on every test set
(see \cref{tab:scores}).
`;

/** Its last finding has no fix. */
const REVIEW = `We recieve the letters every week.

They are kept in a seperate folder.

We should answer (all of them today.
`;

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Light Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "security.workspace.trust.startupPrompt": "never",
  "security.workspace.trust.banner": "never",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.fontSize": 16,
  "editor.occurrencesHighlight": "off",
  "breadcrumbs.enabled": false,
  "files.autoSave": "off",
};

export async function testOnScreen({ folder, userData, profile, screenshot }) {
  // This is a remote window, where the server's computer has settings of its own.
  const setModels = (folders) =>
    writeIfChanged(join(userData, "Machine/settings.json"), JSON.stringify({ "misprint.models": folders }));
  setModels([]);
  writeIfChanged(join(userData, "User/settings.json"), JSON.stringify(SETTINGS));
  writeIfChanged(join(folder, "results.tex"), CHAPTER);

  await withWorkbench(profile, async (page, host) => {
    const statusBar = page.locator(".statusbar");
    const item = statusBar.getByRole("button", { name: /Misprint/ });
    const squiggles = page.locator(".view-overlays .squiggly-info");
    const menu = page.locator(".quick-input-widget");
    const choose = async (title) => {
      await item.click();
      await menu.getByText(title).click();
    };

    const payload = JSON.stringify([["openFile", `vscode-remote://${host}${folder}/results.tex`]]);
    await page.goto(`http://${host}/?${new URLSearchParams({ folder, payload })}`);
    await statusBar.getByText("Restricted Mode").waitFor();
    await squiggles.nth(2).waitFor();
    await item.getByText(/Misprint: [CG]PU/).waitFor();
    console.log("ok: squiggles and the device show in an untrusted workspace");

    await page.keyboard.press("Control+B");
    await page.locator(".sidebar").waitFor({ state: "hidden" });
    await page.keyboard.press("Control+G");
    await menu.getByRole("textbox").fill(":6:37");
    await menu.getByText(/line 6/).waitFor();
    await page.keyboard.press("Enter");
    await page.locator(".lightBulbWidget, .codicon-gutter-lightbulb-auto-fix").first().waitFor();
    await page.keyboard.press("Control+.");
    const fix = page.locator(".action-widget").getByText(/than/).first();
    await fix.waitFor();
    if (screenshot) await page.screenshot({ path: screenshot });
    await page.keyboard.press("Enter");
    await page.locator(".view-lines").getByText("much faster than the old one").waitFor();
    await squiggles.nth(2).waitFor({ state: "detached" });
    console.log("ok: the quick fix menu mends a word");

    await choose("Turn Checking Off or On");
    await item.getByText("Misprint: skipped").waitFor();
    await squiggles.first().waitFor({ state: "detached" });
    await item.click();
    await menu.getByPlaceholder("Not checked: it is turned off").waitFor();
    await page.keyboard.press("Escape");
    console.log("ok: the status bar says why a file is skipped");

    await choose("Restart the Server");
    await squiggles.nth(1).waitFor();
    await choose("Check the Workspace");
    await page.locator(".notifications-toasts").getByText("Misprint checked 1 file").waitFor();
    await page
      .locator(".markers-panel")
      .getByText(/recieve/)
      .waitFor();
    console.log("ok: the workspace's findings show in Problems");

    await page
      .locator(".markers-panel")
      .getByText(/recieve/)
      .click();
    await page.locator(".markers-panel").getByText('Did you mean "receive"?').waitFor();
    console.log("ok: a finding's message gets its first suggestion");

    await page.locator(".view-lines").getByText("score on every").click();
    await page.keyboard.press("Control+G");
    await menu.getByRole("textbox").fill(":7:15");
    await menu.getByText(/line 7/).waitFor();
    await page.keyboard.press("Enter");
    await page.keyboard.press("Control+.");
    await page.locator(".action-widget").getByText("Fix all sure").waitFor();
    // The menu wraps round, and this is its last entry.
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Enter");
    await page
      .locator(".notifications-toasts")
      .getByText(/Misprint fixed \d/)
      .waitFor();
    console.log("ok: fix-all from the light bulb says what it did");

    const openFile = async (name, text) => {
      writeIfChanged(join(folder, name), text);
      await page.keyboard.press("Control+P");
      await menu.getByRole("textbox").fill(join(folder, name));
      await menu.getByRole("option", { name }).first().click();
      await page.getByRole("tab", { name, selected: true }).waitFor();
    };
    const focusedAction = page.locator(".action-widget .monaco-list-row.focused");
    await page.keyboard.press("Control+J");
    await openFile("review.md", REVIEW);
    await squiggles.nth(2).waitFor();
    await page.locator(".view-lines").getByText("every week").click();
    // VS Code drops a request for fixes when another extension registers its own, as Markdown's does at about this time.
    for (let tries = 0; tries < 20 && !(await focusedAction.isVisible()); tries++) {
      await page.keyboard.press("Control+Home");
      await page.keyboard.press("F7");
      await focusedAction.waitFor({ timeout: 10_000 }).catch(() => {});
    }
    await focusedAction.getByText('to "receive"').waitFor();
    await statusBar.getByText('1 of 3: "recieve" looks misspelled').waitFor();
    await page.keyboard.press("F7");
    await focusedAction.getByText('to "separate"').waitFor();
    await page.keyboard.press("Enter");
    await page.locator(".view-lines").getByText("a separate folder").waitFor();
    await page.keyboard.press("F7");
    await focusedAction.getByText("Leave it, and go to the next").waitFor();
    await page.keyboard.press("Enter");
    await statusBar.getByText("Back at the top. 1 of 2").waitFor();
    await focusedAction.getByText('to "receive"').waitFor();
    await page.keyboard.press("Escape");
    console.log("ok: a file is reviewed from the keyboard");

    setModels([join(folder, "missing")]);
    await item.getByText("Misprint: cannot check").waitFor();
    setModels([]);
    await item.getByText(/Misprint: [CG]PU/).waitFor();
    console.log("ok: the status bar shows a missing model, until it is mended");

    await openFile("disabled.md", `# Notes\n\n<!-- misprint: disable -->\n\n${REVIEW}`);
    await item.getByText("Misprint: mostly skipped").waitFor();
    console.log("ok: the status bar says that most of a file is passed over");
  });
}
