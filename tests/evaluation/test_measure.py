from pathlib import Path

import pytest

from locator.errors import InputError
from locator.evaluation.labels import Label
from locator.evaluation.measure import measure
from locator.model.geometry import Box

PAGE = """<!DOCTYPE html><body style="margin: 0; font: 20px/30px sans-serif">
<div id="slot" style="width: 400px; height: 100px"></div>
<h2 id="short" style="margin: 0; font: inherit">Two words<span style="display: none"> and unseen ones</span></h2>
<div style="width: 80px; overflow: hidden; white-space: nowrap"><p id="cut">A headline that is cut off at its side</p></div>
<p id="small" style="font-size: 12px">Small type</p>
<p id="gone" style="opacity: 0">Not drawn</p>
<a href="https://paper.example/10001">A story, as every homepage has</a>
<a href="https://paper.example/10002">Another story, since one is too few</a>"""


@pytest.fixture(scope="module")
def measured(locator, tmp_path_factory):
    file = tmp_path_factory.mktemp("measure") / "page.html"
    file.write_text(PAGE)
    with locator.open(file) as page:

        def measured(headline, image=None):
            label = Label("https://paper.example/1", headline_xpath=headline, image_xpath=image, entry="articles[4]")
            return measure(page.tab, [label], Path("labels.json"))[0]

        yield measured


def test_a_headline_is_as_wide_as_its_text_not_its_block(measured):
    label = measured("//h2")
    assert (label.headline, label.kind) == ("Two words", "text")
    assert 60 < label.box.width < 140


def test_the_box_holds_the_slot_and_the_text(measured):
    both = measured("//h2", "//*[@id='slot']")
    assert (both.box, both.kind) == (Box(0, 0, 400, measured("//h2").box.bottom), "picture")


def test_clipped_small_and_undrawn_text(measured):
    assert measured("//*[@id='cut']").box.width == 80
    assert measured("//*[@id='small']").kind == "small"
    assert measured("//*[@id='gone']").box is None


@pytest.mark.parametrize(("xpath", "problem"), [("//h9", "no element of the page is at //h9"), ("//[", "not an XPath")])
def test_a_wrong_xpath_names_the_file_and_the_entry(measured, xpath, problem):
    with pytest.raises(InputError, match=rf"labels\.json: articles\[4\]: .*{problem}"):
        measured(xpath)
