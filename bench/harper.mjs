// Prints what harper.js finds in the Markdown on standard input, since that package has no command of its own.
import { text } from "node:stream/consumers";
import { LocalLinter } from "harper.js";
import { binary } from "harper.js/binary";

const lints = await new LocalLinter({ binary }).lint(await text(process.stdin), { language: "markdown" });
for (const lint of lints) console.log(lint.message());
