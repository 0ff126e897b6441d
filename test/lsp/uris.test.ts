import { sep } from "node:path";
import { expect, test } from "vitest";
import { pathOf } from "../../server/src/lsp/editor/uris";

test.each([
  ["file://nas/thesis/a.md", "//nas/thesis/a.md"],
  ["vscode-notebook-cell://nas/thesis/n.ipynb#W0sZmlsZQ%3D%3D", "//nas/thesis/n.ipynb"],
  ["vscode-notebook-cell:/thesis/n.ipynb#X10sZmlsZQ%3D%3D", "/thesis/n.ipynb"],
  ["vscode-notebook-cell://wsl%2Bdebian/thesis/n.ipynb#W0sdnNjb2RlLXJlbW90ZQ%3D%3D", "/thesis/n.ipynb"],
  ["vscode-notebook-cell:Untitled-1.ipynb#W0sdW50aXRsZWQ%3D", undefined],
])("%s stands for %s", (uri, path) => {
  expect(pathOf(uri)?.replaceAll(sep, "/")).toBe(path);
});
