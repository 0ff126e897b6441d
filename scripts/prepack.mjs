import { copyBinaries, targets } from "./binaries.mjs";
import { getJudge } from "./judge.mjs";

try {
  await getJudge({ required: true });
  // This tarball needs no other package, so it has every platform's binary. `npm run release` makes smaller ones.
  for (const target of targets) copyBinaries(target);
} catch (error) {
  console.error(`pack: ${error.message}`);
  process.exitCode = 1;
}
