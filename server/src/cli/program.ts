import { resolve } from "node:path";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { SENSITIVITIES } from "../check/finding";
import { ENCODING_EXPECTED, isEncoding } from "../project/disk/encodings";
import { SETTINGS } from "../project/settings/schema";
import type { CommandContext, Flags, Installation } from "./context";
import { exitWhenOutputCloses, raiseStatus, STATUS, warn } from "./terminal";

const WIDEST_BEAM = 32;
const PATHS_OR_INPUT = "files, folders, or - for standard input (default: the working directory)";
const STDIN_FILENAME = "the file that standard input stands for";
const FOLLOW_INPUTS = "also take the files that the named ones load, such as the chapters of a thesis";

/** Runs the command that the process was started with, and sets its exit status. */
export async function runCommandLine(installation: Installation, serve: (flags: Flags) => Promise<void>) {
  try {
    // Left to itself, commander takes Electron, on which desktop VS Code runs the server, for an app without a script.
    await define(installation, serve).parseAsync(process.argv, { from: "node" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    if (!(error instanceof CommanderError)) warn(error instanceof Error ? error.message : String(error));
    else if (error.code !== "commander.help") warn(error.message.replace(/^error: /, "").replace(/\n(?=\()/, " "));
    raiseStatus(STATUS.error);
  }
}

function define(installation: Installation, serve: (flags: Flags) => Promise<void>): Command {
  const program = new Command("misprint")
    .description("A spell checker that reads the sentence, for English documents and comments in code.")
    .version(installation.version)
    .option("--stdio", "run the language server")
    .addOption(new Option("--clientProcessId <id>").hideHelp())
    .addOption(new Option("--sensitivity <level>", "how much to report").choices(SENSITIVITIES))
    .addOption(new Option("--dialect <dialect>", "the spelling to keep to").choices(SETTINGS.dialect.schema.options))
    .option("--encoding <name>", "how documents are read and written, such as latin1 (default: utf-8)", parseEncoding)
    .addOption(new Option("--device <device>", "where the detector runs").choices(SETTINGS.device.schema.options))
    .option("--code", "also report known misspellings in names, strings, data and the names of files")
    .option("--models <folder>", "models to use over the shipped ones; repeatable, the last wins", addFolder)
    .addHelpText("after", "\nExit status: 0 clean, 1 findings, 2 error.")
    .helpCommand(true)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride();

  const flags = (): Flags => {
    const { sensitivity, dialect, code, encoding, device, models } = program.opts();
    return { sensitivity, dialect, code, encoding, device, models };
  };
  const run = async (work: (context: CommandContext) => Promise<void>, cache = false) => {
    if (program.opts().stdio) throw new Error("--stdio runs the language server, and takes no command");
    const { withContext } = await import("./context");
    await withContext({ ...installation, flags: flags(), cache }, work);
  };

  program
    .command("check")
    .description("report the misspellings in files and folders")
    .argument("[paths...]", PATHS_OR_INPUT)
    .addOption(new Option("--format <format>", "output").choices(["text", "json", "sarif", "github"]).default("text"))
    .addOption(
      new Option("--summary", "group the findings by word and kind, the most frequent first").conflicts(
        "writeBaseline",
      ),
    )
    .option("--no-suggestions", "leave out suggestions, which is faster")
    .option("--changed <ref>", "check only the paragraphs changed since a git commit or branch")
    .option("--follow-inputs", FOLLOW_INPUTS)
    .option("--no-cache", "neither read nor write the disk cache")
    .option("--write-baseline", "add every finding to .misprint-ignore")
    .addOption(
      new Option("--fail-on <level>", "the sensitivity whose findings make the status 1").choices([
        ...SENSITIVITIES,
        "never",
      ]),
    )
    .option("--stdin-filename <path>", STDIN_FILENAME)
    .action((paths, options) =>
      run(async (context) => (await import("./check")).check(context, paths, options), options.cache),
    );

  program
    .command("fix")
    .description("apply the fixes that are nearly always right, and list what is left")
    .argument("[paths...]", "files and folders (default: the working directory)")
    .option("--follow-inputs", FOLLOW_INPUTS)
    .option("--diff", "print a patch and write nothing")
    .option("--interactive", "review the findings one by one")
    .action((paths, options) => run(async (context) => (await import("./fix")).fix(context, paths, options), true));

  program
    .command("prose")
    .description("print the text that is checked, a paragraph on each line")
    .argument("[paths...]", PATHS_OR_INPUT)
    .option("--follow-inputs", FOLLOW_INPUTS)
    .option("--stdin-filename <path>", STDIN_FILENAME)
    .action((paths, options) => run(async (context) => (await import("./prose")).prose(context, paths, options)));

  program
    .command("prune")
    .description("remove the stale entries of .misprint-ignore, and list the unused words of .misprint-words")
    .argument("[folder]", "a folder of the project", ".")
    .option("--diff", "print a patch and write nothing")
    .action((folder, options) => run(async (context) => (await import("./prune")).prune(context, folder, options)));

  program
    .command("detect")
    .description("for each line of standard input, print a 0 or 1 for each word")
    .option("--sequence", "print one 0 or 1 for the whole line")
    .action((options) => run(async (context) => (await import("./lines")).detect(context, options)));

  program
    .command("correct")
    .description("print standard input with each finding's first suggestion applied")
    .option("--beam <width>", "the corrector's beam width; 1 is greedy", parseBeam)
    .action((options) => run(async (context) => (await import("./lines")).correct(context, options)));

  program
    .command("repair")
    .description("print standard input with only its spaces repaired")
    .action(() => run(async (context) => (await import("./lines")).repair(context)));

  program
    .command("info")
    .description("show the version, the device, the models, the settings in force, and what other checkers' files give")
    .option("--compare-devices", "time the CPU and each GPU provider, and say whether they agree")
    .action((options) => run(async (context) => (await import("./info")).info(context, options)));

  program
    .command("get-judge")
    .description("download the judge, where the installation lacks it")
    .option("--from <folder>", "take model.safetensors and tokenizer.json from this folder")
    .action(async ({ from }) => (await import("./get-judge")).getJudge(installation.shippedModels, from));

  exitWhenOutputCloses();
  // Extra arguments are allowed only now, since the commands that were defined after this would allow them too.
  return program.allowExcessArguments().action(() => {
    const [word] = program.args;
    if (word === undefined && program.opts().stdio) return serve(flags());
    const problem = word === undefined ? "no command was given" : `unknown command '${word}'`;
    throw new Error(`${problem}; try "misprint check PATH" or "misprint --help"`);
  });
}

function addFolder(folder: string, earlier: string[] = []): string[] {
  return [...earlier, resolve(folder)];
}

function parseEncoding(name: string): string {
  if (isEncoding(name)) return name;
  throw new InvalidArgumentError(`It must be ${ENCODING_EXPECTED}.`);
}

function parseBeam(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= WIDEST_BEAM) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${WIDEST_BEAM}.`);
}
