import { deepStrictEqual, equal, ok } from "node:assert/strict";
import { join } from "node:path";
import {
  ConfigurationTarget,
  commands,
  DiagnosticSeverity,
  extensions,
  languages,
  Position,
  scm,
  WorkspaceEdit,
  window,
  workspace,
} from "vscode";
import { eventually, findings, inWorkspace, open, quickFix, serverIds, underlines, write } from "./editor";

const TYPO = "We recieve the letters every week.\n";
const MENDED = "We receive the letters every week.\n";
// Fix All leaves words that also stand in code, as those of TYPO do in this workspace.
const FIXABLE = "They beleive that the parcel is late.\n";
const FIXED = "They believe that the parcel is late.\n";

const tests: Record<string, () => Promise<void>> = {
  async "the installed VSIX underlines a typo in Markdown, and its first quick fix mends it"() {
    const document = await open("letters.md", TYPO);
    await underlines(document, ["recieve"]);
    await quickFix(document);
    equal(document.getText(), MENDED);
    await underlines(document, []);
    ok(extensions.getExtension("misprint.misprint")?.extensionPath.includes(join("extensions", "misprint.misprint-")));
  },

  async "a wrong word in LaTeX is mended, in a file as Windows saves it"() {
    const document = await open(
      "speed.tex",
      "\uFEFF\\section{Speed}\r\nThe new parser is much faster then the old one.",
    );
    await underlines(document, ["then"]);
    await quickFix(document);
    equal(document.getText(), "\\section{Speed}\r\nThe new parser is much faster than the old one.");
  },

  async "untitled text is checked"() {
    const document = await workspace.openTextDocument({ content: TYPO });
    await window.showTextDocument(document);
    await underlines(document, ["recieve"]);
  },

  async "a commit message is checked, but not its comments"() {
    await underlines(await open("COMMIT_EDITMSG", `${TYPO}\n# Plese enter the commit message.\n`), ["recieve"]);
  },

  async "so is one in the Source Control box"() {
    const control = scm.createSourceControl("letters", "Letters");
    await commands.executeCommand("workbench.view.scm");
    control.inputBox.value = TYPO;
    const boxes = () => workspace.textDocuments.filter(({ languageId }) => languageId === "scminput");
    await eventually(() => boxes().length, 1);
    await underlines(boxes()[0], ["recieve"]);
    control.dispose();
  },

  async "a Quarto file is Markdown, also without an extension that says so"() {
    await underlines(await open("report.qmd", `\`\`\`{r}\nprint("a mesage")\n\`\`\`\n\n${TYPO}`), ["recieve"]);
  },

  async "so are the files that VS Code gives a language of their own"() {
    for (const [name, language] of [
      ["review.prompt.md", "prompt"],
      ["SKILL.md", "skill"],
    ]) {
      const document = await open(name, `\`a mesage\`\n\n${TYPO}`);
      equal(document.languageId, language);
      await underlines(document, ["recieve"]);
    }
  },

  async "reStructuredText, Typst and AsciiDoc are read as such"() {
    const code = { rst: "::\n\n  a mesage", typ: '#let a = "a mesage"', adoc: "----\na mesage\n----" };
    for (const [type, block] of Object.entries(code)) {
      await underlines(await open(`letters.${type}`, `${block}\n\n${TYPO}`), ["recieve"]);
    }
  },

  async "a program's comments are checked once the setting is on"() {
    const document = await open("letters.py", `# ${TYPO}print("a mesage")\n`);
    const settings = workspace.getConfiguration("misprint");
    await settings.update("comments", true, ConfigurationTarget.Workspace);
    await underlines(document, ["recieve"]);
    await settings.update("comments", undefined, ConfigurationTarget.Workspace);
    await underlines(document, []);
  },

  async "so is a web page"() {
    const document = await open("letters.html", `<p class="mesage">${TYPO}</p>`);
    const settings = workspace.getConfiguration("misprint");
    await settings.update("comments", true, ConfigurationTarget.Workspace);
    await underlines(document, ["recieve"]);
    await settings.update("comments", undefined, ConfigurationTarget.Workspace);
  },

  async "a name in a file of any language is mended in the whole file"() {
    const document = await open("letters.lua", "local maxLenght = 1\nprint(maxLenght)\n");
    const settings = workspace.getConfiguration("misprint");
    await settings.update("code", true, ConfigurationTarget.Workspace);
    await underlines(document, ["Lenght", "Lenght"]);
    await quickFix(document);
    equal(document.getText(), "local maxLength = 1\nprint(maxLength)\n");
    await settings.update("code", undefined, ConfigurationTarget.Workspace);
  },

  async "a notebook's Markdown cells are checked and fixed, and its code is left alone"() {
    const markdown = { cell_type: "markdown", metadata: {}, source: [FIXABLE] };
    const code = { ...markdown, cell_type: "code", source: [TYPO], outputs: [], execution_count: null };
    const source = JSON.stringify({ cells: [markdown, code, markdown], metadata: {}, nbformat: 4, nbformat_minor: 4 });
    const notebook = await workspace.openNotebookDocument(await write("letters.ipynb", source));
    await window.showNotebookDocument(notebook);
    const cells = notebook.getCells().map((cell) => cell.document);
    await eventually(() => cells.map((cell) => findings(cell.uri).length), [1, 0, 1]);
    await commands.executeCommand("misprint.fixAllInFile");
    await eventually(() => cells.map((cell) => cell.getText()), [FIXED, TYPO, FIXED]);
  },

  async "Fix All mends the active file"() {
    const document = await open("fix-all.md", `${FIXABLE}\n${FIXABLE}`);
    await underlines(document, ["beleive", "beleive"]);
    await commands.executeCommand("misprint.fixAllInFile");
    await eventually(() => document.getText(), `${FIXED}\n${FIXED}`);
  },

  async "Fix All mends two words in one cell of a table"() {
    const rule = `+${"-".repeat(60)}+\n`;
    const table = (text: string) => `${rule}| ${text.padEnd(59)}|\n${rule}`;
    const document = await open("table.rst", table("We are begining to work on the enviroment again."));
    await underlines(document, ["begining", "enviroment"]);
    await commands.executeCommand("misprint.fixAllInFile");
    await eventually(() => document.getText(), table("We are beginning to work on the environment again."));
  },

  async "saving fixes prose only where that is asked for by name"() {
    for (const [kinds, saved] of [
      [["source.fixAll"], FIXABLE],
      [["source.fixAll.misprint"], FIXED],
      [["source.fixAll", "source.fixAll.misprint"], FIXED],
      [["source.fixAll", "source.misprint.fixAll"], FIXED],
    ] as const) {
      const setting = Object.fromEntries(kinds.map((kind) => [kind, "explicit"]));
      await workspace.getConfiguration("editor").update("codeActionsOnSave", setting, true);
      const document = await open(`${kinds.join()}.md`, FIXABLE);
      await underlines(document, ["beleive"]);
      await commands.executeCommand("workbench.action.files.save");
      equal(document.getText(), saved);
    }
  },

  async "checking is turned off and on for one file"() {
    const other = await open("still-on.md", TYPO);
    await commands.executeCommand("workbench.action.keepEditor");
    const document = await open("toggled.md", TYPO);
    await underlines(document, ["recieve"]);
    await commands.executeCommand("misprint.toggleFile");
    await underlines(document, []);
    await underlines(other, ["recieve"]);
    await commands.executeCommand("misprint.toggleFile");
    await underlines(document, ["recieve"]);
  },

  async "a word is added to the project's list, which opens in its own language"() {
    const document = await open("added.md", "The goverment answered every letter.\n");
    await underlines(document, ["goverment"]);
    await quickFix(document, /project's word list/);
    await underlines(document, []);
    await commands.executeCommand("misprint.openProjectWordList");
    const list = window.activeTextEditor?.document;
    deepStrictEqual([list?.uri.fsPath, list?.languageId], [inWorkspace(".misprint-words").fsPath, "misprint-words"]);
    ok(list?.getText().includes("goverment"));
  },

  async "adding a word keeps the list's unsaved edits, and the list can be saved again"() {
    const list = (await window.showTextDocument(inWorkspace(".misprint-words"))).document;
    const saved = list.getText();
    const prepend = async (line: string) => {
      const edit = new WorkspaceEdit();
      edit.insert(list.uri, new Position(0, 0), line);
      ok(await workspace.applyEdit(edit));
    };
    await prepend("unsaved\n");
    const document = await open("dirty.md", "Recieving letters is fun.\n");
    await underlines(document, ["Recieving"]);
    await quickFix(document, /project's word list/);
    await eventually(() => list.getText(), `unsaved\n${saved}recieving\n`);
    await prepend("later\n");
    ok(await list.save());
  },

  async "Ignore here passes over one finding, and not its twin"() {
    const document = await open("ignored.md", `${TYPO}\n${TYPO}`);
    await underlines(document, ["recieve", "recieve"]);
    await quickFix(document, /^Ignore/);
    await eventually(() => findings(document.uri).map(({ range }) => range.start.line), [2]);
  },

  async "the user's word list opens in its own language"() {
    await commands.executeCommand("misprint.openUserWordList");
    const list = window.activeTextEditor?.document;
    ok(list?.uri.path.endsWith("/config/misprint/words"));
    equal(list?.languageId, "misprint-words");
  },

  async "settings take effect at once"() {
    const document = await open("settings.md", "It is definately the best colour.\n");
    const settings = workspace.getConfiguration("misprint");
    await underlines(document, ["definately"]);
    await settings.update("dialect", "us", ConfigurationTarget.Workspace);
    await underlines(document, ["definately", "colour"]);
    await settings.update("words", ["definately"], ConfigurationTarget.Workspace);
    await underlines(document, ["colour"]);
    await settings.update("severity", "warning", ConfigurationTarget.Global);
    await eventually(() => findings(document.uri)[0]?.severity, DiagnosticSeverity.Warning);
  },

  async "a workspace cannot choose the models, and checking goes on after a restart"() {
    const planted = { "misprint.models": [inWorkspace("models").fsPath], "misprint.dialect": "gb" };
    await write(".vscode/settings.json", JSON.stringify(planted));
    await eventually(() => workspace.getConfiguration("misprint").get("dialect"), "gb");
    deepStrictEqual(workspace.getConfiguration("misprint").get("models"), []);
    await commands.executeCommand("misprint.restart");
    await underlines(await open("restarted.md", TYPO), ["recieve"]);
  },

  async "a server that dies comes back, and Restart replaces one that hangs"() {
    if (process.platform === "win32") return;
    for (const signal of ["SIGKILL", "SIGSTOP"]) {
      const [old] = serverIds();
      process.kill(old, signal);
      if (signal === "SIGSTOP") await commands.executeCommand("misprint.restart");
      await eventually(() => serverIds().map((id) => id === old), [false]);
      await underlines(await open(`${signal}.md`, TYPO), ["recieve"]);
      equal(serverIds().length, 1);
    }
  },

  async "Check the Workspace reports files that are not open, also after a visit, follows them, and outlasts a restart"() {
    const closed = await write("chapters/closed.md", TYPO);
    await commands.executeCommand("misprint.checkAllFiles");
    await eventually(() => findings(closed).map(({ code }) => code), ["nonword"]);
    const isOpen = () => workspace.textDocuments.some(({ uri }) => uri.path === closed.path);
    await commands.executeCommand("vscode.open", closed);
    await eventually(isOpen, true);
    await commands.executeCommand("workbench.action.closeActiveEditor");
    await eventually(isOpen, false);
    await eventually(() => findings(closed).length, 1);
    const moved = inWorkspace("proofs/closed.md");
    await workspace.fs.rename(inWorkspace("chapters"), inWorkspace("proofs"));
    await eventually(() => [findings(closed).length, findings(moved).length], [0, 1]);
    await commands.executeCommand("misprint.restart");
    await eventually(() => findings(moved).length, 1);
  },

  async ".misprint.json is held to its schema, and may have comments"() {
    const document = await open(".misprint.json", '{\n  // Ours.\n  "dialect": "fr"\n}\n');
    const marked = () => languages.getDiagnostics(document.uri).map(({ range }) => document.getText(range));
    await eventually(marked, ['"fr"']);
  },
};

export async function run(): Promise<void> {
  let failures = 0;
  for (const [name, test] of Object.entries(tests)) {
    try {
      await test();
      console.log(`ok: ${name}`);
    } catch (error) {
      failures++;
      console.log(`FAILED: ${name}\n${(error as Error).stack}`);
    }
    await commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  }
  if (failures > 0) throw new Error(`${failures} of the extension's tests failed`);
}
