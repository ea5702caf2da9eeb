"""The pages in headless Chromium."""

import os
import shutil
from pathlib import Path

import hornpac
import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

BROWSER, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
pytestmark = pytest.mark.skipif(not (BROWSER and DRIVER), reason="needs chromium and chromedriver")

MARKUP = "</script><img src=x onerror=alert(1)>&amp;<b>"
LONG = "Long" * 40
DEPTH = 30
PAGES = ["rules.html", "analysis.html", "report.html"]


def model():
    """Over 200 features, so that the tree starts folded. Deep, and with two causes of death."""
    lines = ["features", "\tRoot", "\t\toptional"]
    lines += [f"\t\t\t{name}" for name in [f'"{MARKUP}"', LONG, "Radio", "Tuner", "Lonely"]]
    lines += [f"\t\t\tFiller{number}" for number in range(200)]
    for level in range(DEPTH):
        lines += ["\t" * (3 + 2 * level) + f"Level{level}", "\t" * (4 + 2 * level) + "optional"]
    indent = "\t" * (3 + 2 * DEPTH)
    lines += [f"{indent}Doomed", f"{indent}\toptional", f"{indent}\t\tChild", "constraints"]
    fillers = " & ".join(f"Filler{number}" for number in range(40))
    constraints = [f"Doomed => {fillers} & !Root", "Tuner => Child", "!Lonely"]
    constraints += [f'Radio => "{MARKUP}"', f"{LONG} => Radio"]
    return "\n".join(lines + [f"\t{constraint}" for constraint in constraints]) + "\n"


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    source = folder / f"<i>{LONG}.uvl"
    source.write_text(model())
    hornpac.learn(source, output=folder / "rules.html")
    hornpac.analyze(source, output=folder / "analysis.html")
    hornpac.sweep(source, seeds=2, eval_samples=20, output=folder / "runs.csv")
    hornpac.report(folder / "runs.csv", output=folder / "report.html")
    return folder


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = BROWSER
    flags = "headless disable-gpu disable-quic no-first-run disable-sync"
    flags += " disable-background-networking disable-component-update"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " no-sandbox"
    for flag in flags.split():
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as browser:
        yield browser


@pytest.fixture
def visit(browser, pages):
    def visit(page, *, scheme="light", scripts=True):
        screen = {"width": 375, "height": 700, "deviceScaleFactor": 1, "mobile": False}
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        browser.get("about:blank")
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
        browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        browser.get(f"{Path(pages).as_uri()}/{page}")
        return browser

    yield visit
    assert browser.get_log("browser") == []


def shown(page, selector):
    script = """return [...document.querySelectorAll(arguments[0])]
        .filter(element => element.checkVisibility()).map(element => element.textContent)"""
    return page.execute_script(script, selector)


def search(page, text):
    field = page.find_element(By.CSS_SELECTOR, "#filter input")
    field.send_keys(webdriver.Keys.CONTROL + "a", webdriver.Keys.NULL, webdriver.Keys.DELETE, text)
    return page.find_element(By.TAG_NAME, "output").text


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_a_phone_even_when_all_is_unfolded(visit, name):
    page = visit(name)
    page.execute_script("for (const own of document.querySelectorAll('details')) own.open = true")
    assert page.execute_script("return document.documentElement.scrollWidth") <= 375


@pytest.mark.parametrize("name", PAGES)
def test_a_page_follows_dark_mode(visit, name):
    def brightness(page, style):
        colour = page.find_element(By.TAG_NAME, "body").value_of_css_property(style)
        return int(colour.split(",")[1])

    for scheme, sign in [("light", 1), ("dark", -1)]:
        page = visit(name, scheme=scheme)
        assert sign * (brightness(page, "background-color") - brightness(page, "color")) > 150


@pytest.mark.parametrize("name", PAGES)
def test_a_page_names_its_input_as_text_and_loads_nothing(visit, pages, name):
    page = visit(name)
    assert shown(page, "h1")[0].endswith(f" <i>{LONG}.uvl") and page.title == shown(page, "h1")[0]
    assert pages.name not in page.page_source
    assert page.find_elements(By.CSS_SELECTOR, "[src], link, a:not([href^='#']), h1 i") == []
    assert page.execute_script("return performance.getEntriesByType('resource')") == []


def test_rules_are_filtered_by_name_on_either_side(visit):
    page = visit("rules.html")
    rules = shown(page, "tr.item")
    assert search(page, "rADIO") == f"2 of {len(rules)} rules"
    assert shown(page, "tr.item") == [rule for rule in rules if "Radio" in rule]
    assert search(page, MARKUP).startswith("1 of") and MARKUP in shown(page, "tr.item")[0]
    assert search(page, "false").startswith("0 of")
    assert search(page, "") == "" and shown(page, "tr.item") == rules


def test_the_filter_unfolds_the_way_to_a_feature_and_folds_it_again(visit):
    page = visit("analysis.html")
    before = shown(page, ".tree .key")
    assert "Child" not in before and MARKUP in before
    assert search(page, "child").startswith("1 of")
    way = ["Root", *(f"Level{level}" for level in range(DEPTH)), "Doomed", "Child"]
    assert shown(page, ".tree .key") == way
    assert shown(page, "#dead .names a") == ["Child"]
    search(page, "")
    assert shown(page, ".tree .key") == before


def test_a_link_into_a_folded_branch_shows_the_ancestors_and_the_reason(visit):
    page = visit("analysis.html")
    search(page, "child")
    link = page.find_element(By.LINK_TEXT, "Child")
    address = link.get_attribute("hash")
    link.click()
    for is_opened_anew in [False, True]:
        page = visit(f"analysis.html{address}") if is_opened_anew else page
        WebDriverWait(page, 30).until(lambda own: shown(own, "#path"))
        target = page.find_element(By.CSS_SELECTOR, ":target")
        top = page.execute_script("return arguments[0].getBoundingClientRect().top", target)
        assert target.text == "Child" and 0 <= top < 700
        assert shown(page, "#path a")[:: DEPTH + 1] == ["Root", "Doomed"]
        assert "Child is under Doomed" in shown(page, ".tree .lines")[0]
        assert "Radio" in shown(page, ".tree .key")


def test_dead_features_are_grouped_and_a_long_constraint_unfolds_without_scripts(visit):
    page = visit("analysis.html", scripts=False)
    assert shown(page, "#filter") == []
    shared, single = page.find_elements(By.CLASS_NAME, "cause")
    names = [
        [link.text for link in own.find_elements(By.TAG_NAME, "a")] for own in [shared, single]
    ]
    assert names == [["Doomed", "Tuner", "Child"], ["Lonely"]]
    for summary in shared.find_elements(By.TAG_NAME, "summary"):
        assert "!Root" not in shared.text
        summary.click()
    assert "Filler39 & !Root" in shared.text
