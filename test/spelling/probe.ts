// For the training package's tests: checks a text with the model folders given, and prints all that the networks saw.
import { basename } from "node:path";
import { createRuntime } from "../../server/src/runtime/onnx";
import { createSpeller } from "../../server/src/spelling/create-speller";
import { resolveModels } from "../../server/src/spelling/loading/model-set";

const [text, flagged, ...folders] = process.argv.slice(2);
const calls: object[] = [];
const speller = createSpeller(resolveModels(folders), {
  async open(graph) {
    const session = await createRuntime().open(graph);
    return {
      async run(inputs, names) {
        const outputs = await session.run(inputs, names);
        calls.push({ graph: basename(graph.cpu), inputs, outputs });
        return outputs;
      },
    };
  },
});
const spans = flagged.split(",").map((word) => ({ start: text.indexOf(word), end: text.indexOf(word) + word.length }));
const result = {
  detections: await speller.detect(text),
  greedy: await speller.suggest(text, spans, { beam: 1 }),
  suggestions: await speller.suggest(text, spans),
  repaired: await speller.repair(text),
  calls,
};
console.log(JSON.stringify(result, (_, value) => (ArrayBuffer.isView(value) ? [...(value as Int32Array)] : value)));
