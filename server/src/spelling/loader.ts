import { Corrector } from "./corrector";
import { Detector } from "./detector";
import { Encoder } from "./encoder";
import { Lexicon } from "./lexicon";
import { type EncoderModel, type Model, type ModelSet, verify } from "./manifest";
import { PassageEncoder } from "./passage";
import { Rewriter } from "./rewriter";
import type { Graph, Runtime } from "./runtime";
import { Tokens } from "./tokens";
import { Whitespace } from "./whitespace";

/** Loads each model on first use. Roles from one folder share what they have in common. */
export class Loader {
  private readonly loaded = new Map<string, Promise<unknown>>();

  constructor(
    private readonly roles: ModelSet["roles"],
    private readonly runtime: Runtime,
  ) {}

  detector(): Promise<Detector> {
    const model = this.roles.detector;
    return this.once(
      "detector",
      async () => new Detector(model, await (model.inputs ? this.passageEncoder(model) : this.encoder(model))),
    );
  }

  corrector(): Promise<Corrector | Rewriter> {
    const model = this.roles.corrector;
    return this.once("corrector", async () =>
      model.scope
        ? new Rewriter(model.scope, await this.passageEncoder(model), await this.session(model.decoder))
        : new Corrector(await this.encoder(model), await this.session(model.decoder)),
    );
  }

  whitespace(): Promise<Whitespace> {
    const model = this.roles.whitespace;
    return this.verified("whitespace", model, async () => {
      return new Whitespace(await this.lexicon(model), await this.session(model.graph));
    });
  }

  encoder(model: EncoderModel): Promise<Encoder> {
    return this.verified(`encoder ${model.graph.cpu}`, model, async () => {
      return new Encoder(
        await this.lexicon(model),
        new Tokens(model.tokenizer as string),
        await this.session(model.graph),
      );
    });
  }

  passageEncoder(model: EncoderModel): Promise<PassageEncoder> {
    return this.verified(`encoder ${model.graph.cpu}`, model, async () => {
      const tools = {
        lexicon: await this.lexicon(model),
        tokens: model.tokenizer ? new Tokens(model.tokenizer) : undefined,
        backbone: model.backbone && (await this.session(model.backbone)),
      };
      return new PassageEncoder(model.inputs ?? [], tools, await this.session(model.graph));
    });
  }

  private lexicon(model: Model): Promise<Lexicon> {
    return this.once(model.lexicon, async () => Lexicon.open(model.lexicon));
  }

  private session(graph: Graph) {
    return this.once(graph.cpu, () => this.runtime.open(graph));
  }

  /** Checksums come first, so that no damaged file reaches a parser. */
  private verified<T>(name: string, model: Model, load: () => Promise<T>): Promise<T> {
    return this.once(name, async () => {
      await Promise.all(model.files.map((file) => this.once(`checksum ${file.path}`, () => verify(file))));
      return load();
    });
  }

  private once<T>(name: string, load: () => Promise<T>): Promise<T> {
    if (!this.loaded.has(name)) this.loaded.set(name, load());
    return this.loaded.get(name) as Promise<T>;
  }
}
