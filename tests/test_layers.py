"""No modules import each other in a circle, and imports run downwards through the tables of ARCHITECTURE.md."""

import graphlib
import re
from functools import cache

import pytest
from conftest import ROOT

CRATES = sorted(path.name for path in (ROOT / "crates").iterdir())


def expand(tree):
    """The paths in the tree of a `use`, such as `a::{self, b::{c, d as e}}`."""
    paths, prefixes, path = [], [[]], []
    for token in [*re.findall(r"as \w+|\w+|[{},]", tree), ","]:
        if token == "{":
            prefixes.append(prefixes[-1] + path)
            path = []
        elif token in ",}":
            if path:
                paths.append(prefixes[-1] + [name for name in path if name != "self" or len(prefixes) == 1])
            path = []
            if token == "}":
                prefixes.pop()
        elif not token.startswith("as "):
            path.append(token)
    return paths


class Crate:
    """A crate's source files as modules, without their comments, tests and inline modules."""

    def __init__(self, name):
        source = ROOT / "crates" / name / "src"
        self.code = {}
        for file in source.rglob("*.rs"):
            if not file.stem.endswith("tests") and file.stem not in ("main", "brute_force", "seeded"):
                parts = file.relative_to(source).with_suffix("").parts
                module = parts[:-1] if parts[-1] in ("mod", "lib") else parts
                self.code[module] = re.sub(r"//.*|^mod \w+ \{[\s\S]*?^\}", "", file.read_text(), flags=re.M)

    def passed_on(self, module):
        """The paths that a module imports, by their last names. Others can reach them through it."""
        trees = re.findall(r"^ *(?:pub\S* (?:\S+\) )?)?use ([^;]+);", self.code[module], re.M)
        return {path[-1]: path for tree in trees for path in expand(tree) if len(path) > 1}

    def home(self, module, path):
        """The module that defines what `path` names in `module`; None if it is another crate's."""
        if path[0] not in ("crate", "super", "self") and (*module, path[0]) not in self.code:
            return None
        for name in path:
            if name in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[name]
            elif (*module, name) in self.code:
                module = (*module, name)
            elif name in self.passed_on(module):
                return self.home(module, self.passed_on(module)[name])
            else:
                break
        return module

    def imports(self):
        """Each pair of a module and another that it uses. To re-export is not to use, nor is a macro's path."""
        found = set()
        for module, code in self.code.items():
            paths = [path for tree in re.findall(r"^ *use ([^;]+);", code, re.M) for path in expand(tree)]
            body = re.sub(r"\buse [^;]+;|pub\(in [\w:]+\)", "", code)
            paths += [path.split("::") for path in re.findall(r"(?<![\w:$])\w+(?:::\w+)+", body)]
            paths += [path for name, path in self.passed_on(module).items() if re.search(rf"\b{name}\b[^;]", body)]
            found |= {(module, self.home(module, path)) for path in paths}
        return {(module, used) for module, used in found if used not in (None, module)}


@cache
def imports(crate):
    return Crate(crate).imports()


def circle(edges):
    sorter = graphlib.TopologicalSorter()
    for module, used in edges:
        sorter.add("::".join(module), "::".join(used))
    try:
        sorter.prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


def test_imports_are_followed_through_re_exports_and_a_circle_is_found():
    assert (("ask", "verify"), ("league", "field")) in imports("matchplay")
    assert (("geography", "solve"), ("control",)) in imports("matchplay-core")
    assert circle(imports("matchplay") | {(("league", "field"), ("ask", "verify"))})


@pytest.mark.parametrize("crate", CRATES)
def test_no_files_import_each_other_in_a_circle(crate):
    assert circle(imports(crate)) is None


@pytest.mark.parametrize("crate", ["matchplay", "matchplay-core"])
def test_imports_run_downwards_only(crate):
    table = (ROOT / "ARCHITECTURE.md").read_text().split(f"| Module of `{crate}` |")[1].split("\n\n")[0]
    rows = [re.findall(r"`(\w+)`", line.split("|")[1]) for line in table.splitlines()[2:]]
    depth = {module: index for index, row in enumerate(rows) for module in row}
    assert set(depth) == {module[0] for module in Crate(crate).code if module}

    between = {(module[:1], used[:1]) for module, used in imports(crate) if module and used and module[0] != used[0]}
    assert not {(module, used) for module, used in between if depth[used[0]] < depth[module[0]]}
    assert circle(between) is None
