import { PassThrough } from "node:stream";
import { onTestFinished, vi } from "vitest";
import {
  createConnection,
  createMessageConnection,
  type InitializeParams,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import type { Host, ModelChoice } from "../../server/src/lsp/engine/model-host";
import { listen } from "../../server/src/lsp/listen";
import type { SessionOptions } from "../../server/src/lsp/session";
import type { Dictionary } from "../../server/src/spelling/dictionary";
import { FAKE_MODELS, FakeSpeller, fakeDictionary } from "../support/fakes";
import { type Files, makeFolder } from "../support/folder";
import { Client } from "./client";

interface Setup extends Pick<SessionOptions, "flags" | "delays"> {
  readonly files?: Files;
  readonly dictionary?: Dictionary;
  readonly settings?: Client["settings"];
  readonly params?: Partial<InitializeParams> | ((client: Client) => Partial<InitializeParams>);
}

/** A server with the fake models in this process, and a client that has not yet said `initialize`. */
export function connect({ files, settings, flags, delays, dictionary = fakeDictionary }: Setup = {}) {
  const configFolder = makeFolder();
  vi.stubEnv("XDG_CONFIG_HOME", configFolder);
  const speller = new FakeSpeller();
  const models = { speller, dictionary, models: FAKE_MODELS };
  const choices: ModelChoice[] = [];
  const host: Host = {
    device: "cpu",
    load({ device, models: folders }) {
      choices.push({ device, models: folders });
      if (folders.includes("missing")) throw new Error("The model folder is missing");
      return models;
    },
    unload() {},
  };
  const [toServer, toClient] = [new PassThrough(), new PassThrough()];
  const server = createConnection(new StreamMessageReader(toServer), new StreamMessageWriter(toClient));
  listen(server, { version: "1.2.3", host, flags, delays: { letter: 0, storm: 0, pause: 0, longPause: 0, ...delays } });
  const connection = createMessageConnection(new StreamMessageReader(toClient), new StreamMessageWriter(toServer));
  const client = new Client(connection, makeFolder(files));
  if (settings) client.settings = settings;
  onTestFinished(() => connection.sendRequest("shutdown"));

  /** Holds back the answers for paragraphs that contain `part`, until the result is called. */
  const hold = (model: "detect" | "suggest", part = "") => {
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    speller.before = (call) => (call.model === model && call.paragraph.includes(part) ? released : undefined);
    return release;
  };
  return { client, speller, choices, configFolder, toServer, hold };
}

export async function start(setup: Setup = {}) {
  const session = connect(setup);
  const { params } = setup;
  const initialized = await session.client.initialize(typeof params === "function" ? params(session.client) : params);
  return { ...session, initialized };
}

export const WITH_STATUS = { initializationOptions: { statusNotifications: true } };

/** Paragraphs that differ, so that each needs the detector. */
export function filler(count: number): string {
  return Array.from({ length: count }, (_, index) => `This is paragraph ${index}.\n\n`).join("");
}
