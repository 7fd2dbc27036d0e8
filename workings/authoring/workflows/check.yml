# Shows how each answer will be read, and runs the public examples. There is no key here, so a pass does
# not mean that the answers are right.
name: Check

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Workings
        run: |
          pip install "$(printf '%s\n' .github/workings-*.whl | sort -V | tail -n 1)"
          if [ -f requirements.txt ]; then pip install -r requirements.txt; fi
      - name: Check
        shell: bash
        run: |
          status=0
          found=no
          for sheet in ./sheet.json ./*/sheet.json; do
            [ -f "$sheet" ] || continue
            found=yes
            workings check "$(dirname "$sheet")" > "$RUNNER_TEMP/check.txt" 2>&1 || status=1
            sed 's/^/    /' "$RUNNER_TEMP/check.txt" | tee -a "$GITHUB_STEP_SUMMARY"
          done
          if [ "$found" = no ]; then
            echo "::warning::Nothing to check yet. Add the files that came with your sheet, sheet.json included."
          fi
          exit "$status"
