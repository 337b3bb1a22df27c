"""The examples in the README and in docs/, run as a reader would run them."""

import ast
import json
import os
import re
import shutil
import subprocess

import pytest
from conftest import ROOT

PAGES = [ROOT / "README.md", ROOT / "ARCHITECTURE.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name)
def test_the_commands_of_a_page_run_in_order(page, command, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = os.environ | {"PATH": os.path.dirname(command) + os.pathsep + os.environ["PATH"]}
    in_tables = re.findall(r"`(matchplay [^`]* examples/[^`]*)`", page.read_text())
    for line in "".join(blocks(page, "sh")).replace("cargo run --release --", "matchplay").splitlines() + in_tables:
        if line.startswith("matchplay"):
            subprocess.run(
                ["bash", "-o", "pipefail", "-c", line],
                cwd=tmp_path,
                env=environment,
                check=True,
                stdout=subprocess.DEVNULL,
            )
        elif line.startswith("cargo install"):
            # scripts/check-installs runs it.
            assert (ROOT / line.split()[-1] / "src/main.rs").exists()
        else:
            assert os.access(ROOT / line.split()[0], os.X_OK), f"{line} is neither an example nor one of our scripts"


def test_the_python_in_the_readme_gives_what_its_comment_says():
    (block,) = blocks(ROOT / "README.md", "python")
    setup, last = block.rstrip().rsplit("\n", 1)
    expression, result = last.split("  # ")
    names = {}
    exec(setup, names)
    assert eval(expression, names).tolist() == ast.literal_eval(result)


def test_every_link_leads_to_a_file():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text())]
    assert links and not [link for page, link in links if not (page.parent / link).exists()]


def test_each_format_has_an_example_that_is_detected_as_it(command):
    examples = dict(re.findall(r"^```text (\w+)\n(.*?)^```", (ROOT / "docs/formats.md").read_text(), re.M | re.S))
    found = {}
    for question in (["matching"], ["knockout", "winners"]):
        usage = subprocess.check_output([command, *question, "-h"], text=True)
        for name in re.search(r"--format.*?possible\s+values:(.*?)]", usage, re.S)[1].replace(",", " ").split():
            if name not in ("png", "sparse6"):
                answers = subprocess.check_output(
                    [command, *question, "-", "--certificate"], input=examples[name].encode()
                )
                found[name] = json.loads(answers.splitlines()[0])["certificate"]["reading"]["format"]
    assert found == {name: name for name in examples}
