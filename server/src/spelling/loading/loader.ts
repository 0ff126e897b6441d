import { Corrector } from "../correct/corrector";
import { Detector } from "../detect/detector";
import { Screen } from "../detect/screen";
import { Encoder } from "../encoder/encoder";
import { Tokens } from "../encoder/tokens";
import { WindowInputs } from "../encoder/window-inputs";
import { FamilyCorrector } from "../family/corrector";
import { FamilyEncoder } from "../family/encoder";
import { Judge } from "../judge/judge";
import { JudgeTokens } from "../judge/tokens";
import { Lexicon } from "../lexicon/lexicon";
import { Ngrams } from "../lexicon/ngrams";
import type { Graph, Runtime } from "../runtime";
import { Reviewer, type Scorer } from "../scorer/reviewer";
import { UNFITTED } from "../scorer/schema";
import { Whitespace } from "../whitespace/whitespace";
import type { FamilyModel, Model, RankerModel } from "./manifest";
import { type ModelSet, verify } from "./model-set";

/** Loads each model on first use. Roles from one folder share what they have in common. */
export class Loader {
  private readonly loaded = new Map<string, Promise<unknown>>();

  constructor(
    private readonly roles: ModelSet["roles"],
    private readonly runtime: Runtime,
  ) {}

  detector(): Promise<Detector> {
    const model = this.roles.detector;
    return this.once("detector", async () => {
      return new Detector(model, await (model.kind === "family" ? this.familyEncoder(model) : this.encoder(model)));
    });
  }

  async screen(): Promise<Screen | undefined> {
    const { screen: model, detector } = this.roles;
    return model && new Screen(model.thresholds, detector.grammar?.smallWords ?? [], await this.encoder(model));
  }

  async reviewer(): Promise<Reviewer> {
    return new Reviewer(await this.scorer(), await this.detectorLexicon(), this.roles.detector.thresholds);
  }

  detectorLexicon(): Promise<Lexicon> {
    return this.lexicon(this.roles.detector);
  }

  corrector(): Promise<Corrector | FamilyCorrector> {
    const model = this.roles.corrector;
    return this.once("corrector", async () => {
      const decoder = await this.network(model, model.decoder);
      if (model.kind === "family") return new FamilyCorrector(model.scope, await this.familyEncoder(model), decoder);
      const ngrams = model.phrases ? await this.ngrams(model, model.phrases) : undefined;
      const helpers = { decoder, ngrams, whitespace: () => this.whitespace(), scorer: await this.scorer() };
      return new Corrector(await this.encoder(model), helpers);
    });
  }

  whitespace(): Promise<Whitespace> {
    const model = this.roles.whitespace;
    return this.once("whitespace", async () => new Whitespace(await this.lexicon(model), await this.network(model)));
  }

  /** Undefined where it is not installed. */
  async judge(): Promise<Judge | undefined> {
    const model = this.roles.judge;
    if (!model) return undefined;
    await this.verified(model);
    return this.once(
      "judge",
      async () => new Judge(new JudgeTokens(model.tokenizer), await this.runtime.open(model.graph)),
    );
  }

  encoder(model: RankerModel): Promise<Encoder> {
    return this.once(`encoder ${model.graph.cpu}`, async () => {
      const [tokens, lexicon] = [await this.tokens(model, model.tokenizer), await this.lexicon(model)];
      const inputs = await this.once(
        `inputs ${model.lexicon} ${model.tokenizer}`,
        async () => new WindowInputs(lexicon, tokens),
      );
      return new Encoder(inputs, await this.network(model), model.packs);
    });
  }

  private async scorer(): Promise<Scorer> {
    const model = this.roles.scorer;
    if (!model) return { weights: UNFITTED, judge: async () => undefined };
    return { weights: model.scores, ngrams: await this.ngrams(model, model.phrases), judge: () => this.judge() };
  }

  private async ngrams(model: Pick<Model, "files">, path: string): Promise<Ngrams> {
    await this.verified(model);
    return this.once(path, async () => new Ngrams(path));
  }

  private familyEncoder(model: FamilyModel): Promise<FamilyEncoder> {
    return this.once(`encoder ${model.graph.cpu}`, async () => {
      const tools = {
        tokens: model.tokenizer ? await this.tokens(model, model.tokenizer) : undefined,
        lexicon: await this.lexicon(model),
        backbone: model.backbone && (await this.network(model, model.backbone)),
      };
      return new FamilyEncoder(model.inputs, tools, await this.network(model));
    });
  }

  private async tokens(model: Model, path: string): Promise<Tokens> {
    await this.verified(model);
    return this.once(path, async () => new Tokens(path));
  }

  private async lexicon(model: Model): Promise<Lexicon> {
    await this.verified(model);
    return this.once(model.lexicon, async () => Lexicon.open(model.lexicon));
  }

  private async network(model: Model, graph: Graph = model.graph) {
    await this.verified(model);
    return this.once(graph.cpu, () => this.runtime.open(graph));
  }

  /** No damaged file reaches a parser. */
  private async verified({ files }: Pick<Model, "files">): Promise<void> {
    for (const file of files) await this.once(`checksum ${file.path}`, async () => verify(file));
  }

  private once<T>(name: string, load: () => Promise<T>): Promise<T> {
    if (!this.loaded.has(name)) this.loaded.set(name, load());
    return this.loaded.get(name) as Promise<T>;
  }
}
