"""Replays a job that `simsweep init --ci` wrote, as GitHub's and GitLab's docs say that their runners would.

usage: replay_job.py github|gitlab JOB.yml REPOSITORY REF FOLDER CACHE

The job's scripts are run as they are. What the service does around them is done here, and anything that is
not known here is an error. FOLDER gets the checkout and the artifacts.
"""
import glob
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import yaml


def check_out(repository: str, ref: str, workspace: Path, depth: int, submodule_depth: int | None) -> None:
    def git(*words: str) -> None:
        subprocess.run(["git", "-c", "protocol.file.allow=always", *words], cwd=workspace, check=True)

    def limit(count: int) -> list[str]:
        return [f"--depth={count}"] if count else []

    workspace.mkdir()
    git("init", "-q")
    git("remote", "add", "origin", f"file://{repository}")
    git("fetch", "-q", *limit(depth), "origin", ref)
    git("checkout", "-q", "FETCH_HEAD")
    if submodule_depth is not None:
        git("submodule", "-q", "update", "--init", "--recursive", *limit(submodule_depth))


def copy(source: Path, target: Path) -> None:
    if source.exists():
        shutil.copytree(source, target, dirs_exist_ok=True)


class GitHub:
    def __init__(self, repository: str, ref: str, folder: Path, cache: Path) -> None:
        self.repository, self.ref, self.folder, self.cache = repository, ref, folder, cache
        self.workspace = folder / "workspace"
        self.status = 0
        (folder / "temp").mkdir()
        self.values = {"runner.temp": str(folder / "temp"), "runner.arch": "X64", "github.token": "mock",
                       "github.event.pull_request.number": "7"}
        self.environment = dict(
            os.environ, GITHUB_ACTIONS="true", GITHUB_REPOSITORY="lab/models",
            GITHUB_WORKSPACE=str(self.workspace),
            RUNNER_TEMP=str(folder / "temp"), GITHUB_STEP_SUMMARY=str(folder / "step-summary.md"),
            GITHUB_OUTPUT=str(folder / "output"), GITHUB_PATH=str(folder / "path"))

    def expand(self, texts: dict[str, Any]) -> dict[str, str]:
        return {key: re.sub(r"\$\{\{ (.*?) \}\}", lambda match: self.values[match[1]], str(text))
                for key, text in texts.items()}

    def is_due(self, condition: str | None) -> bool:
        if condition in ("always()", "${{ !cancelled() }}"):
            return True
        hit = self.values.get("steps.cache.outputs.cache-hit")
        holds = {None: True,
                 "steps.cache.outputs.cache-hit != 'true'": hit != "true",
                 "hashFiles('requirements.txt') != ''": (self.workspace / "requirements.txt").exists()}
        return holds[condition] and self.status == 0

    def act(self, action: str, given: dict[str, str]) -> dict[str, str]:
        if action == "actions/checkout@v4":
            depth = int(given.get("fetch-depth", 1))
            submodule_depth = depth if "submodules" in given else None
            check_out(self.repository, self.ref, self.workspace, depth, submodule_depth)
        elif action == "actions/cache/restore@v4":
            copy(self.cache / given["key"], Path(given["path"]).parent)
            return {"cache-hit": "true"} if (self.cache / given["key"]).exists() else {}
        elif action == "actions/cache/save@v4":
            (self.cache / given["key"]).mkdir(parents=True)
            for path in glob.glob(given["path"]):
                shutil.copy(path, self.cache / given["key"])
        elif action == "actions/upload-artifact@v4":
            copy(self.workspace / given["path"], self.folder / "artifacts")
        else:
            raise KeyError(action)
        return {}

    def run(self, script: str, variables: dict[str, str]) -> dict[str, str]:
        output, path = self.folder / "output", self.folder / "path"
        output.write_text("")
        path.write_text("")
        environment = self.environment | variables
        status = subprocess.call(["bash", "-ec", script], cwd=self.workspace, env=environment)
        self.status = self.status or status
        self.environment["PATH"] = ":".join([*path.read_text().splitlines(), self.environment["PATH"]])
        return dict(line.split("=", 1) for line in output.read_text().splitlines())

    def replay(self, document: Any) -> int:
        (job,) = document["jobs"].values()
        for step in job["steps"]:
            if not self.is_due(step.get("if")):
                continue
            outputs = (self.act(step["uses"], self.expand(step["with"])) if "uses" in step else
                       self.run(step["run"], self.expand(job["env"] | step.get("env", {}))))
            self.values |= {f"steps.{step.get('id')}.outputs.{key}": value for key, value in outputs.items()}
        return self.status


def replay_gitlab(document: Any, repository: str, ref: str, folder: Path, cache: Path) -> int:
    (job,) = document.values()
    variables = job["variables"]
    workspace = folder / "workspace"
    depth = int(variables.get("GIT_DEPTH", 20))
    has_submodules = variables.get("GIT_SUBMODULE_STRATEGY") == "recursive"
    check_out(repository, ref, workspace, depth,
              int(variables.get("GIT_SUBMODULE_DEPTH", depth)) if has_submodules else None)
    (cached,) = job["cache"]["paths"]
    copy(cache / job["cache"]["key"], workspace / cached)
    status = subprocess.call(["bash", "-eo", "pipefail", "-c", "\n".join(job["script"])], cwd=workspace,
                             env=os.environ | variables)
    if status == 0 or job["cache"].get("when") == "always":
        copy(workspace / cached, cache / job["cache"]["key"])
    if status == 0 or job["artifacts"].get("when") == "always":
        for path in job["artifacts"]["paths"]:
            copy(workspace / path, folder / "artifacts")
    return status


def main(service: str, job: str, repository: str, ref: str, folder: str, cache: str) -> int:
    document = yaml.safe_load(Path(job).read_text())
    Path(folder).mkdir()
    if service == "github":
        return GitHub(repository, ref, Path(folder), Path(cache)).replay(document)
    return replay_gitlab(document, repository, ref, Path(folder), Path(cache))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
