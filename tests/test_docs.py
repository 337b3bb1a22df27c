"""The examples in the README and in docs/, run as a reader would run them."""

import ast
import os
import re
import shutil
import subprocess

import pytest
from conftest import ROOT

PAGES = [ROOT / "README.md", ROOT / "ARCHITECTURE.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name)
def test_the_commands_of_a_page_run_in_order(page, command, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = os.environ | {"PATH": os.path.dirname(command) + os.pathsep + os.environ["PATH"]}
    for line in "".join(blocks(page, "sh")).replace("cargo run --release --", "matchplay").splitlines():
        if line.startswith("matchplay"):
            subprocess.run(line, shell=True, cwd=tmp_path, env=environment, check=True, stdout=subprocess.DEVNULL)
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
