import re

import pytest

from tests.docs.pages import FENCE, PAGES, ROOT

OTHER_PAGES = [
    path
    for pattern in (
        "CHANGELOG.md",
        "tests/*/README.md",
        "examples/**/README.md",
        "clients/*/README.md",
        "deploy/*.md",
        "rules/*.md",
    )
    for path in sorted(ROOT.glob(pattern))
    if "node_modules" not in path.parts
]


def prose(path):
    return FENCE.sub("", path.read_text())


def anchors(path):
    headings = re.findall(r"^#+ (.*)$", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(path):
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(path))):
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("path", PAGES + OTHER_PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_relative_links_resolve(path):
    assert list(broken_links(path)) == []


def test_a_missing_file_or_heading_is_a_broken_link(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# The `key`, kept\n[a](page.md#the-key-kept) [b](#lost) [c](gone.md) [d](https://example.org)")
    assert list(broken_links(page)) == ["#lost", "gone.md"]
