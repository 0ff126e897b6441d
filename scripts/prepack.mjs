import { copyBinaries, targets } from "./binaries.mjs";

// One tarball serves every platform, since npm cannot pick one for the installing machine.
for (const target of targets) copyBinaries(target);
