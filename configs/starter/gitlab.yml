# Gates each merge request with simsweep. Written by: simsweep init --ci gitlab
simsweep:
  image: debian:12
  interruptible: true
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    SIMSWEEP_URL: "@URL@"
    SIMSWEEP_REF: "@REF@"
    # With all of the history, each submodule has the base's commit too.
    GIT_DEPTH: "0"
    GIT_SUBMODULE_DEPTH: "0"
    GIT_SUBMODULE_STRATEGY: recursive
  cache:
    key: simsweep-debian-12
    paths: [.simsweep-cache]
    when: always
  script:
    # Add the packages that your models need.
    - apt-get update -qq
    - apt-get install -y --no-install-recommends build-essential ca-certificates git python3-venv valgrind
    # Install simsweep, and build it only if the cache lacks that commit.
    - |
      work=$(mktemp -d)
      git init -q "$work/simsweep"
      git -C "$work/simsweep" fetch -q --depth=1 "$SIMSWEEP_URL" "$SIMSWEEP_REF"
      git -C "$work/simsweep" checkout -q FETCH_HEAD
      package=$PWD/.simsweep-cache/$(git -C "$work/simsweep" rev-parse HEAD)-$(uname -m).deb
      if [ ! -f "$package" ]; then
        make -C "$work/simsweep" deps deb BUILD=build
        rm -rf .simsweep-cache
        install -D -m 644 "$work"/simsweep/build/*.deb "$package"
      fi
      apt-get install -y --no-install-recommends "$package"
    # A venv lies outside the repository, so that the base can use it too.
    - |
      if [ -f requirements.txt ]; then
        python3 -m venv "$work/venv"
        "$work/venv/bin/pip" install -r requirements.txt
        ln -s "$work/venv" .venv
        export PATH="$work/venv/bin:$PATH"
      fi
    # With merged results, HEAD holds the target's latest commit, which is then the base.
    - |
      base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
      echo "The base is $base"
      simsweep gate @GATE@ \
        --out simsweep-gate --junit simsweep-gate/junit.xml --markdown simsweep-gate/summary.md
  artifacts:
    when: always
    expose_as: simsweep
    paths: [simsweep-gate/]
    reports: {junit: simsweep-gate/junit.xml}
