# Builds the files of a release and tries them out. It publishes nothing: docs/releasing.md has those steps.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: The tag names the package's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm ci
      - run: npm run release
      - run: npm test
      - run: MISPRINT_RELEASE=release .ci/install release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release/
          compression-level: 0
          if-no-files-found: error
