name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.14"]
        include:
          - { os: ubuntu-latest, python: "3.11" }
          - { os: ubuntu-latest, python: "3.15" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      FORESTEDU_NO_SKIP: "1"
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install Chromium for the browser tests
        shell: bash
        run: |
          python -m pip install "$(grep -o '^playwright==[0-9.]*' requirements-dev.txt)"
          python -m playwright install --with-deps chromium
      - run: python start.py test
