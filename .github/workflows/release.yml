name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  publish:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make dist
        env:
          VERSION: ${{ github.ref_name }}
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "Download the archive for your system, unpack it, and read \"Start here\"."
        env:
          GH_TOKEN: ${{ github.token }}
