import json
import re
from pathlib import Path

import pytest

from startable_service.api.http.problems import CODES
from startable_service.settings import Settings
from tests.support.shell import run

PAGES = [Path("README.md"), *sorted(Path("docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", Path(page).read_text(), re.DOTALL)


def test_the_readmes_curl_makes_a_first_move(embedded):
    [script] = [block for block in blocks("README.md", "sh") if "curl" in block]
    view = json.loads(run("sh", "-ec", script.replace("http://127.0.0.1:8000", embedded.url)))
    assert (view["you"], view["events"][0]["text"]) == (0, "Aya draws a card.")


def test_the_engines_examples_run():
    examples = blocks("docs/engine.md", "python")
    assert examples
    for example in examples:
        exec(example, {})


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(`+).*?\1", "code", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_every_error_code_is_documented():
    manual = "".join(page.read_text() for page in PAGES)
    assert [code for code in CODES if f"`{code}`" not in manual] == []


def test_the_settings_page_has_a_row_for_every_setting():
    page = Path("docs/settings.md").read_text()
    variables = {f"STARTABLE_{name.upper()}" for name in Settings.__struct_fields__}
    assert set(re.findall(r"^\| `(STARTABLE_\w+)` \|", page, re.M)) == variables
