# Gates each pull request with simsweep. Written by: simsweep init --ci github
name: simsweep
on: pull_request
permissions: {@PERMISSIONS@}
concurrency:
  group: simsweep-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-24.04
    env:
      SIMSWEEP_URL: "@URL@"
      SIMSWEEP_REF: "@REF@"
    steps:
      # With all of the history, each submodule has the base's commit too.
      - uses: actions/checkout@v4
        with: {fetch-depth: 0, submodules: recursive}

      - name: Fetch simsweep
        id: source
        run: |
          git init -q "$RUNNER_TEMP/simsweep"
          cd "$RUNNER_TEMP/simsweep"
          git fetch -q --depth=1 "$SIMSWEEP_URL" "$SIMSWEEP_REF"
          git checkout -q FETCH_HEAD
          echo "commit=$(git rev-parse HEAD)" >>"$GITHUB_OUTPUT"

      - uses: actions/cache/restore@v4
        id: cache
        with:
          path: ${{ runner.temp }}/simsweep/build/*.deb
          key: simsweep-ubuntu-24.04-${{ runner.arch }}-${{ steps.source.outputs.commit }}

      - name: Build simsweep
        if: steps.cache.outputs.cache-hit != 'true'
        run: make -C "$RUNNER_TEMP/simsweep" deps deb BUILD=build

      # Saved now, so that a gate that fails does not cost the next run a build.
      - uses: actions/cache/save@v4
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ${{ runner.temp }}/simsweep/build/*.deb
          key: simsweep-ubuntu-24.04-${{ runner.arch }}-${{ steps.source.outputs.commit }}

      # Add the packages that your models need.
      - name: Install
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y --no-install-recommends valgrind python3-venv "$RUNNER_TEMP"/simsweep/build/*.deb

      # It lies outside the repository, so that the base can use it too.
      - name: Make a venv
        if: hashFiles('requirements.txt') != ''
        run: |
          python3 -m venv "$RUNNER_TEMP/venv"
          "$RUNNER_TEMP/venv/bin/pip" install -r requirements.txt
          ln -s "$RUNNER_TEMP/venv" .venv
          echo "$RUNNER_TEMP/venv/bin" >>"$GITHUB_PATH"

      # HEAD is the pull request merged into its base, which is the first parent.
      - name: Gate
        run: |
          base=$(git rev-parse HEAD^1)
          echo "The base is $base"
          simsweep gate @GATE@ \
            --out simsweep-gate --junit simsweep-gate/junit.xml --markdown simsweep-gate/summary.md

      - uses: actions/upload-artifact@v4
        if: always()
        with: {name: simsweep-gate, path: simsweep-gate}
