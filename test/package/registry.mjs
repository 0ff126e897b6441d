// Usage: node registry.mjs FOLDER COMMAND [ARGUMENT]...
// Runs a command for which npm's registry is a local server that holds only the tarballs in the folder.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";

const [folder, command, ...args] = process.argv.slice(2);
const tarballs = readdirSync(folder).filter((name) => name.endsWith(".tgz"));
const manifests = tarballs.map((name) =>
  JSON.parse(execFileSync("tar", ["-xzOf", join(folder, name), "package/package.json"])),
);

const server = createServer((request, response) => {
  const asked = decodeURIComponent(request.url.slice(1));
  if (tarballs.includes(asked)) return createReadStream(join(folder, asked)).pipe(response);
  const index = manifests.findIndex(({ name }) => name === asked);
  if (index < 0) return response.writeHead(404).end("{}");
  const { name, version } = manifests[index];
  const versions = { [version]: { ...manifests[index], dist: { tarball: registry + tarballs[index] } } };
  response.end(JSON.stringify({ name, "dist-tags": { latest: version }, versions }));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const registry = `http://127.0.0.1:${server.address().port}/`;

const child = spawn(command, args, { stdio: "inherit", env: { ...process.env, npm_config_registry: registry } });
const [status] = await once(child, "exit");
process.exit(status ?? 1);
