"""Runs the console, python and sparql blocks of each page, in order, beside a copy of the examples."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from kgplugin import KnowledgeGraph

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page):
    blocks = (token for token in MarkdownIt().parse(page.read_text(encoding="utf-8")) if token.type == "fence")
    return [(block.info, block.content) for block in blocks if block.info in ("console", "python", "sparql")]


def page_name(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=page_name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    for folder in ("examples", "ontologies"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("KGPLUGIN_STORE", raising=False)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    names = {}
    for language, text in examples(page):
        if language == "python":
            exec(text, names)
        elif language == "sparql":
            assert len(KnowledgeGraph().query(text)), f"No rows from:\n{text}"
        else:
            for command in re.findall(r"^\$ (.+)", text.replace("\\\n", ""), re.MULTILINE):
                done = subprocess.run(command, shell=True, capture_output=True, text=True)
                assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [name for page in PAGES if (name := page_name(page)) != "README.md" and f"({name})" not in readme] == []


def test_the_reference_has_every_command_option_and_method():
    from kgplugin.cli import COMMANDS, main

    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    parameters = [parameter for name in COMMANDS for parameter in main.get_command(None, name).params]
    options = {(parameter.secondary_opts or parameter.opts)[-1] for parameter in parameters}
    methods = {f"`{name}(" for name in dir(KnowledgeGraph) if not name.startswith("_")}
    wanted = {*(f"`{name}" for name in COMMANDS), *(option for option in options if option.startswith("--")), *methods}
    assert sorted(word for word in wanted if word not in reference) == []
