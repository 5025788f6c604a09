# Tests paperrace and builds its app on three systems. A tag such as v1.5.0 publishes the zips.
name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: ubuntu-24.04
            browser: /usr/bin/google-chrome
          - system: windows-latest
            browser: C:\Program Files\Google\Chrome\Application\chrome.exe
          - system: macos-latest
            browser: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    env:
      PAPERRACE_BROWSER: ${{ matrix.browser }}
      PYTHONUTF8: "1" # Some tests write their inputs in the default encoding.
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: npm ci
        working-directory: .ci
      - run: python scripts/run.py test -q

  app:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python scripts/build_app.py
      - run: python scripts/check_app.py dist/*/paperrace
      - uses: actions/upload-artifact@v5
        with:
          name: app-${{ matrix.system }}
          path: dist/*.zip
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, app]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.zip --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
