// Usage: node windows.cjs SERVER, in a folder that holds chapters/letters.md with one error. Run by .ci/wine.
// Checks the workspace through the language server, renames the folder, and waits for the finding to follow.
const { spawn } = require("node:child_process");
const { renameSync } = require("node:fs");
const { pathToFileURL } = require("node:url");

const server = spawn(process.execPath, [process.argv[2], "--stdio", "--device", "cpu"]);
server.on("exit", (status) => process.exit(status ?? 1));

function send(message) {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

const steps = [
  [
    /"serverInfo"/,
    () => send({ id: 2, method: "workspace/executeCommand", params: { command: "misprint.checkWorkspace" } }),
  ],
  [/"files":1,"findings":1/, () => renameSync("chapters", "proofs")],
  [/chapters\/letters\.md","diagnostics":\[\]/, () => {}],
  [/proofs\/letters\.md","diagnostics":\[\{/, () => send({ id: 3, method: "shutdown" })],
  [/"id":3/, () => send({ method: "exit" })],
];

let received = "";
server.stdout.on("data", (chunk) => {
  received += chunk;
  while (steps[0]?.[0].test(received)) steps.shift()[1]();
});
process.on("exit", () => {
  if (steps.length === 0) return;
  console.error(`The server never sent ${steps[0][0]}:\n${received}`);
  process.exitCode = 1;
});
setTimeout(() => server.kill(), 240_000);
send({ id: 1, method: "initialize", params: { processId: null, rootUri: pathToFileURL(".").href, capabilities: {} } });
