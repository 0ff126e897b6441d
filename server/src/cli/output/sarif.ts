import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { KINDS } from "../../check/kinds";
import type { Span } from "../../text/span";
import type { LineIndex } from "../line-index";
import { toJson } from "./json";
import { messageWithSuggestions, type PrintedFinding, type Printer } from "./printer";

/** A SARIF 2.1.0 log, which code scanning services take. */
export function sarifPrinter(version: string): Printer {
  const results: object[] = [];
  return {
    file({ name, source, entries }) {
      for (const entry of entries) results.push(result(name, source, entry));
      return "";
    },
    end(failures) {
      const rules = Object.entries(KINDS).map(([id, { title, description }]) => ({
        id,
        shortDescription: { text: title },
        fullDescription: { text: description },
      }));
      const toolExecutionNotifications = failures.map(({ name, reason, line = 0 }) => ({
        level: "error",
        message: message(reason),
        locations: [{ physicalLocation: { artifactLocation: artifact(name), region: { startLine: line + 1 } } }],
      }));
      const run = {
        tool: { driver: { name: "misprint", version, rules } },
        invocations: [{ executionSuccessful: failures.length === 0, toolExecutionNotifications }],
        columnKind: "utf16CodeUnits",
        newlineSequences: ["\r\n", "\n", "\r"],
        results,
      };
      const $schema = "https://json.schemastore.org/sarif-2.1.0.json";
      return `${toJson({ $schema, version: "2.1.0", runs: [run] })}\n`;
    },
  };
}

function result(name: string, source: LineIndex, entry: PrintedFinding): object {
  const artifactLocation = artifact(name);
  return {
    ruleId: entry.kind,
    level: "warning",
    message: message(messageWithSuggestions(entry)),
    locations: [{ physicalLocation: { artifactLocation, region: region(source, entry) } }],
    fixes: entry.suggestions
      .filter(({ edits }) => edits.length > 0)
      .map(({ text, edits }) => {
        const replacements = edits.map((edit) => ({
          deletedRegion: region(source, edit),
          insertedContent: { text: edit.text },
        }));
        return { description: message(`Change to "${text}"`), artifactChanges: [{ artifactLocation, replacements }] };
      }),
    properties: { confidence: entry.confidence },
  };
}

function artifact(name: string): object {
  return { uri: isAbsolute(name) ? pathToFileURL(name).href : name.split("/").map(encodeURIComponent).join("/") };
}

function region(source: LineIndex, span: Span): object {
  const { start, end } = source.range(span);
  return {
    startLine: start.line + 1,
    startColumn: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}

/** SARIF reads brackets as links and braces as placeholders. */
function message(text: string): object {
  return { text: text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}
