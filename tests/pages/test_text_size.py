from benchmarks.support.sample_game import sign_in
from tests.pages import tour

# A drawing scales its text, so its size on the screen is not the one that CSS gives.
SMALL_TEXT = """(elements) => elements.flatMap((one) => {
  const hasText = [...one.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const scale = one instanceof SVGTextElement ? (one.getScreenCTM()?.a ?? 1) : 1;
  const size = parseFloat(getComputedStyle(one).fontSize) * scale;
  return hasText && size < 11.95 ? [`${one.localName}.${one.classList} ${size.toFixed(1)}`] : [];
})"""


def test_no_text_off_the_table_is_under_12_px(site, phone):
    page, found = phone(java_script_enabled=False), {}
    for stop in tour.pages(moves=12):
        sign_in(page.context, stop.person, site)
        page.goto(site + stop.path)
        found[stop.name] = set(page.locator("body :not(.table *)").evaluate_all(SMALL_TEXT))
    assert not (small := {name: sizes for name, sizes in found.items() if sizes}), str(small)
