# Marks every submission in this repository against the key that `workings build` wrote.
# The repository must be private, and no student may have access to it. To give it the key:
#
#     git add --force ps1/private/key
name: Grade

on:
  push:
    paths: ["submissions/**", "*/private/key/**", "results/decisions/**"]
  workflow_dispatch:
    inputs:
      built:
        description: The folder that `workings build` wrote
        default: ps1
      submissions:
        description: A folder per student id, or a download from Canvas or Moodle
        default: submissions

permissions:
  contents: read

env:
  BUILT: ${{ inputs.built || 'ps1' }}
  SUBMISSIONS: ${{ inputs.submissions || 'submissions' }}

jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - name: Refuse a repository that is not private
        env:
          # An "internal" repository counts as private elsewhere, but a whole university can read it.
          VISIBILITY: ${{ github.event.repository.visibility }}
        run: |
          if [ "$VISIBILITY" != private ]; then
            echo "::error::This repository is not private, so marks would be exposed. Make it private." \
              "If the key was pushed, others may have it: delete it and build a new one."
            exit 1
          fi
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Find the key
        run: |
          if [ ! -f "$BUILT/private/key/key.json" ]; then
            echo "::error::The key is not in this repository, and a new one would not fit the sheets." \
              "Where you built them, run: git add --force $BUILT/private/key"
            exit 1
          fi
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Workings
        run: |
          pip install "$(printf '%s\n' .github/workings-*.whl | sort -V | tail -n 1)"
          if [ -f requirements.txt ]; then pip install -r requirements.txt; fi
      - name: Grade
        run: |
          workings grade --out results --ci -- "$BUILT" "$SUBMISSIONS"
          cat results/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        with:
          name: results
          path: results
