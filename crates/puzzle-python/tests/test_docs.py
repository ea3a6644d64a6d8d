"""The examples of the manual's page, and of the package's README."""

import doctest
import re


def blocks(path, language):
    found = re.findall(f"```{language}\n(.*?)```", path.read_text(encoding="utf-8"), re.DOTALL)
    assert found
    return "\n".join(found)


def test_the_manuals_page_prints_what_it_shows(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = doctest.DocTestParser().get_doctest(blocks(root / "docs/python.md", "pycon"), {}, "python.md", None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(page).failed == 0


def test_the_readmes_assertions_hold(root):
    exec(blocks(root / "crates/puzzle-python/README.md", "python"), {})
