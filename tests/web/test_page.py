"""The page, in headless Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect, sync_playwright

from kgplugin import KnowledgeGraph
from kgplugin.web import Server

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser(require):
    program = require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """Fails the test if a script fails, or if the page asks for anything that is not on loopback."""
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        yield page
    assert faults == []


def open_term(page, name):
    page.get_by_role("combobox", name="Search terms").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(name)


def test_browsing(page, served):
    *above, violin = served.term("violin")["paths"]["classes"]
    page.goto(served.url)
    branch = page.get_by_role("tree")
    expect(branch.get_by_role("treeitem").first).to_be_visible()
    expect(branch.get_by_role("link", name="violin", exact=True)).to_have_count(0)
    for node in above:
        branch = branch.locator(f"> [aria-label='{node['label']}']")
        branch.locator("> .row > .twisty").click()
        branch = branch.locator("> ul")
    branch.get_by_role("link", name=violin["label"], exact=True).click()
    parents = page.get_by_role("region", name="Parents")
    expect(parents.locator("mark", has_text="violin").first).to_be_visible()
    expect(parents.locator("cite").first).to_contain_text(re.compile(r"\.(txt|md)"))
    page.get_by_role("group", name="Neighbourhood").get_by_role("link", name="string instrument").click()
    expect(page.get_by_role("region", name="Children")).to_contain_text("violin")
    page.go_back()
    expect(page.locator("h1")).to_have_text("violin")
    page.get_by_role("tab", name="Topics").click()
    expect(page.locator(".row.current .topic")).to_be_visible()


def test_search(page, served):
    page.goto(served.url)
    expect(page.locator("h1")).to_be_visible()
    page.keyboard.type("/string inst")
    expect(page.get_by_role("option").first).to_contain_text("string instrument")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("string instrument")
    expect(page.locator(".row.current")).to_contain_text("string instrument")
    page.keyboard.type("/zzz")
    expect(page.get_by_role("listbox")).to_contain_text("No term")


def test_decisions_from_the_keyboard_survive_a_restart(page, learned):
    first, second, third, fourth = learned.review(limit=4).column("subject")
    with Server(learned, port=0) as server:
        page.goto(server.url + "/#review")
        rows = page.locator(".queue > li")
        expect(rows.first).to_contain_text(first)
        page.keyboard.type("aaurru")
        expect(rows.nth(2)).to_have_attribute("aria-current", "true")
        page.keyboard.type("jm")
        page.get_by_role("dialog").get_by_role("combobox").fill("spruce")
        page.keyboard.press("Enter")
        expect(rows.nth(3)).to_contain_text("Moved")
        page.wait_for_function("() => dispatchEvent(new Event('beforeunload', {cancelable: true}))")  # all is saved
        expect(page.locator(".queue .badge").first).to_have_text("Accepted")
        page.goto("about:blank")
    assert [row[1:3] for row in learned.decisions().rows] == [("accept", first), ("reject", second), ("move", fourth)]
    with Server(learned, port=0) as server:
        page.goto(server.url + "/#review")
        expect(rows.first).to_contain_text(third)
        open_term(page, fourth)
        expect(page.get_by_role("region", name="Parents")).to_contain_text(re.compile("spruce.*Accepted"))
        page.goto(server.url + "/#decisions")
        page.get_by_role("row", name="Moved").get_by_role("button", name="Undo").click()
        expect(page.get_by_role("row")).to_have_count(2)


def test_a_long_review_skips_nothing(page, serve, learned):
    expected = learned.review(limit=46).rows
    page.goto(serve(learned).url + "/#review")
    rows = page.locator(".queue > li")
    expect(rows).to_have_count(40)
    page.keyboard.type("mstring")
    expect(page.get_by_role("dialog").get_by_role("option").first).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    page.keyboard.type("jj" + "a" * 30)
    expect(rows.nth(45).locator(".claim")).to_have_text(" ".join(expected[45][1:4]))
    expect(page.locator(".count")).to_contain_text(f"{len(learned.review())} open")


def test_a_decision_that_was_not_saved_is_open_again(page, learned):
    with Server(learned, port=0) as server:
        page.goto(server.url + "/#review")
        expect(page.locator(".queue > li").first).to_be_visible()
    page.keyboard.press("a")
    expect(page.get_by_role("status")).to_contain_text("does not answer")
    expect(page.locator(".queue .badge")).to_have_count(0)


def test_a_query(page, served):
    page.goto(served.url + "/#query")
    page.get_by_role("button", name="children").click()
    page.get_by_label("?term").fill("string instruments")
    page.keyboard.press("Enter")
    expect(page.get_by_role("cell", name="violin", exact=True).first).to_be_visible()
    editor = page.get_by_label("SPARQL query")
    editor.fill("SELECT { oops")
    editor.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("line 1")
    editor.fill("SELECT * { VALUES (?term ?sum) { (term:violin '=1+1') } }")
    editor.press("Control+Enter")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save answer.csv").click()
    assert saved.value.path().read_text().split() == ["term,sum", '"urn:kgplugin:term:violin","\'=1+1"']
    page.get_by_role("link", name="term:violin").click()
    expect(page.locator("h1")).to_have_text("violin")


def test_new_runs_appear_with_their_figures(page, serve, learned, example):
    page.goto(serve(learned).url + "/#runs")
    expect(page.get_by_role("img", name="Perplexity by sweep")).to_be_visible()
    expect(page.get_by_role("region", name="Settings")).to_contain_text("random seed")
    learned.classify(seeds=example / "seeds.csv", model="z-labels", sweeps=20)
    expect(page.get_by_role("status")).to_contain_text("A new run")
    expect(page.get_by_role("region", name="Concept sizes")).to_contain_text("string instrument")


def test_a_first_run_appears_and_its_markup_stays_text(page, serve, tmp_path, write):
    graph = KnowledgeGraph(tmp_path / "new", workers=1)
    page.goto(serve(graph).url)
    expect(page.locator("main")).to_contain_text("There is no store")
    text = f"A lute is a string instrument. The lute has the words {MARKUP} on its neck. Lutes have strings."
    graph.learn(write("docs.jsonl", json.dumps({"id": "<i>name</i>", "text": text})))
    expect(page.get_by_role("tree")).to_be_visible()
    open_term(page, "lute")
    expect(page.get_by_role("region", name="In the documents")).to_contain_text(MARKUP)
    expect(page.locator("cite").first).to_contain_text("<i>name</i>")
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.get_by_role("tree")).to_contain_text(MARKUP)
    expect(page.locator("b, i, img[onerror]")).to_have_count(0)
