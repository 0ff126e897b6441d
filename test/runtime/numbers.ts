// Prints what the detector and the judge compute for one sentence, in this very process.
import { createRuntime } from "../../server/src/runtime/onnx";
import { createSpeller } from "../../server/src/spelling/create-speller";
import { Loader } from "../../server/src/spelling/loading/loader";
import { resolveModels } from "../../server/src/spelling/loading/model-set";

const TEXT = "Their is a problems whit this metod.";

async function main() {
  const [models, runtime] = [resolveModels([process.argv[2]]), createRuntime()];
  const detections = await createSpeller(models, runtime).detect(TEXT);
  const judge = await new Loader(models.roles, runtime).judge();
  const scores = (await judge?.predict(TEXT, [{ start: 11, end: 19, candidates: ["problem"] }])) ?? [];
  const numbers = [
    detections.map(({ confidence }) => confidence),
    scores.map(({ typed, candidates }) => [typed, candidates]),
  ];
  console.log(JSON.stringify(numbers.flat(3)));
}

void main();
