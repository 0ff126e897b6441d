import { once } from "node:events";
import { existsSync, readdirSync, truncateSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { installJudge } from "../../../server/src/spelling/judge/install/install";
import { judgeFolderIn } from "../../../server/src/spelling/loading/judge-folder";
import { readRoles } from "../../../server/src/spelling/loading/manifest";
import { verify } from "../../../server/src/spelling/loading/model-set";
import { ModelError } from "../../../server/src/spelling/model-error";
import { makeFolder } from "../../support/folder";
import { models, SHIPPED } from "../../support/shipped";

/** Makes a local server the hub, and gives the paths that it is asked for. */
async function hub(answer: RequestListener): Promise<string[]> {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url as string);
    answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
  return asked;
}

const places = () => ({ folder: join(makeFolder(), "judge"), cacheFolder: makeFolder() });

test.each<[string, RequestListener, RegExp]>([
  ["refuses", (_, response) => response.writeHead(403).end(), /^Cannot get http.*tokenizer\.json: .*status 403$/],
  ["hangs up", (request) => request.socket.destroy(), /^Cannot get http.*tokenizer\.json: .+$/],
  ["sends another file", (_, response) => response.end("<html>Sign in</html>"), /its checksum is wrong$/],
])("a hub that %s is named, and nothing is left behind", async (_, answer, message) => {
  const [asked, options] = [await hub(answer), places()];
  const error = await installJudge(options).catch((error) => error);
  expect([error instanceof ModelError, error.message]).toEqual([true, expect.stringMatching(message)]);
  expect(asked).toEqual([expect.stringMatching(/^\/HuggingFaceTB\/SmolLM2-135M\/resolve\/[0-9a-f]{40}\//)]);
  expect([existsSync(options.folder), readdirSync(options.cacheFolder)]).toEqual([false, []]);
});

test("a folder without the files is named, and the hub is not asked in its place", async () => {
  const [asked, from] = [await hub((_, response) => response.end()), makeFolder()];
  const message = `Cannot get ${join(from, "tokenizer.json")}: there is no such file`;
  await expect(installJudge({ ...places(), from })).rejects.toThrow(message);
  expect(asked).toEqual([]);
});

describe.runIf(models.hasJudge)("with a judge at hand", () => {
  test("it is taken from another installation, and then mended from the cache", async () => {
    const [asked, options] = [await hub((_, response) => response.end()), places()];
    await installJudge({ ...options, from: judgeFolderIn(SHIPPED) });
    truncateSync(join(options.folder, "judge.safetensors"), 10);
    await installJudge(options);
    const files = readRoles(options.folder).judge?.files ?? [];
    for (const file of files) verify(file);
    expect(files.map(({ sha256 }) => sha256)).toEqual(models.roles.judge?.files.map(({ sha256 }) => sha256));
    expect(asked).toEqual([]);
  });
});
