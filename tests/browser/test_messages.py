"""Every word of the page's own is a message, and has room to be longer."""

import json
import re

import pytest

from rollwise import Yacht
from rollwise.text.languages import catalogues
from tests.browser.driving import PHONE, button, go, on_server
from tests.browser.tour import screens

#: A soft hyphen after each letter. Playwright overlooks those, so the tour still finds its way.
#: Dates are Japanese, which has no Latin letters.
PSEUDO_LANGUAGE = r"""
const marked = text => text.replace(/\{\w+\}|[a-z]/gi, part => part[1] ? part : `${part}\u00ad`);
Object.assign(ENGLISH, {
  tag: "ja",
  gettext: marked,
  ngettext: (one, many, count) => marked(count === 1 ? one : many),
});"""
#: Gathers the server's own words from its answers. An id is not a word, and must not be shown.
NOTE_SERVERS_WORDS = """
window.serversWords = new Set();
const IDS = ["game", "grade", "kind", "unit", "status", "move", "best", "legal", "levels", "bot",
  "bots", "rules", "variant", "value", "joker", "box", "options", "position_options"];
const gather = value => {
  Object.values(value?.level_labels ?? {}).forEach(gather);
  if (typeof value === "string") serversWords.add(value);
  else if (value && typeof value === "object")
    for (const [key, part] of Object.entries(value)) if (!IDS.includes(key)) gather(part);
  return value;
};
const json = Response.prototype.json;
Response.prototype.json = function () { return json.call(this).then(gather); };
window.EventSource = class extends EventSource {
  constructor(url) { super(url); this.onmessage = ({ data }) => gather(JSON.parse(data)); }
};"""
OWN_TEXT = """names => {
  const nodes = [...document.querySelectorAll("body *")]
    .filter(node => !node.closest("noscript, #too-old, code, .name"));
  const texts = nodes.flatMap(node => [
    ...[...node.childNodes].map(child => child.data),
    ...["aria-label", "title", "placeholder", "data-why"].map(name => node.getAttribute(name)),
    ...(node.matches(".log") ? [getComputedStyle(node, "::before").content.split('"')[1]] : []),
  ]);
  const longestFirst = [...serversWords, ...names].sort((a, b) => b.length - a.length);
  const own = text => longestFirst.reduce((left, words) => left.replaceAll(words, ""), text);
  return [...new Set([document.title, ...texts])].filter(Boolean).map(own);
}"""
#: Makes all text but names longer by a share, and gives what then leaves its box or is cut off.
#: The text is put back afterwards, because the tour finds its way by it.
OVERFLOWING = r"""growth => {
  const texts = [...document.querySelectorAll("body *")]
    .filter(node => node.checkVisibility() && !node.closest("code, .name"))
    .flatMap(node => [...node.childNodes].filter(child => /[a-z]/i.test(child.data ?? "")))
    .filter(text => !text.data.includes("WWW")); // The tour's longest name may be cut short.
  const before = texts.map(text => text.data);
  const longer = word => word + word.slice(0, Math.ceil(growth * word.length)).toLowerCase();
  for (const text of texts)
    text.data = text.data.replaceAll("\u00ad", "").replace(/(?!Rollwise)\b[a-z]{2,}/gi, longer);

  const outgrown = text => {
    const range = new Range();
    range.selectNode(text);
    const ink = range.getBoundingClientRect();
    for (let node = text.parentElement; node && ink.width; node = node.parentElement) {
      const box = node.getBoundingClientRect(), style = getComputedStyle(node);
      if (["inline", "contents"].includes(style.display)) continue;
      // What is only for screen readers has no room, and a wide table is meant to scroll.
      if (box.width <= 1 || node.matches(".figures, .pad-sheet, .hold-grid > div")) return;
      if (ink.left < box.left - 1 || ink.right > box.right + 1) return node;
      if (style.overflowY === "auto") return;
      // A line's letters may stand a little outside it.
      const hasEdge = style.overflowY !== "visible" || node.matches("button, .button");
      if (hasEdge && (ink.top < box.top - 4 || ink.bottom > box.bottom + 4)) return node;
    }
  };
  const found = texts.flatMap(text => {
    const node = outgrown(text);
    return node ? [`${node.localName}.${node.classList}: ${text.data}`] : [];
  });
  if (document.documentElement.scrollWidth > 360) found.push("the page scrolls sideways");
  texts.forEach((text, at) => { text.data = before[at]; });
  return [...new Set(found)];
}"""


def in_messages(page, expression):
    module = "const m = await import('/static/lib/messages.js')"
    formats = "const f = await import('/static/lib/format.js')"
    return page.evaluate(f"async () => {{ {module}; {formats}; return {expression}; }}")


@pytest.mark.server
@pytest.mark.slow
def test_no_screen_shows_english_or_overflows_in_a_longer_language(visit, table):
    page = visit("/history", PHONE, script=NOTE_SERVERS_WORDS)
    source = page.request.get("/static/lib/messages.js").text() + PSEUDO_LANGUAGE
    page.route(
        "**/lib/messages.js",
        lambda route: route.fulfill(body=source, content_type="text/javascript"),
    )
    page.reload()
    names = ["Rollwise", "English", *(each.name for each in catalogues().values())]
    english, overflowing = {}, {}
    for name in screens(page, table):
        texts = page.evaluate(OWN_TEXT, names)
        assert any("\u00ad" in text for text in texts)
        if found := [text for text in texts if re.search("[A-Za-z]{2}", text)]:
            english[name] = found
        if found := page.evaluate(OVERFLOWING, 0.4):
            overflowing[name] = found
    assert not english, str(english)
    assert not overflowing, str(overflowing)


@pytest.mark.server
def test_values_stay_what_they_are_and_numbers_follow_the_language(visit):
    page = visit("/history")
    german = """m.setLanguage({ tag: "de", gettext: () => "{b} vor {a}",
      ngettext: (one, many, count) => count === 1 ? "ein Wurf" : "{count} Würfe" })"""
    for expression, expected in [
        ("m.msg('{a} beat {b}', { a: '{b}$&', b: 1000 })", "{b}$& beat 1,000"),
        ("m.msg('Best: {move}.', { move: new Text('<b>') }).map(p => p.data ?? p)",
         ["Best: ", "<b>", "."]),
        ("[m.listed(['a']), m.listed(['a', 'b', 0]), m.joined(['', 'a', null, 0], '/')]",
         ["a", "a, b and 0", "a/0"]),
        ("[0, 0.004, 0.5, 0.996, 1].map(p => f.percent(p))", ["0%", "<1%", "50%", ">99%", "100%"]),
        ("[-1.26, -0.01, 2].map(value => f.signed('points', value))", ["−1.3", "0.0", "+2.0"]),
        (f"({german}, m.msg('{{a}} after {{b}}', {{ a: 1.5, b: 'Ana' }}))", "Ana vor 1,5"),
        ("[1, 1200].map(count => m.plural('', '', count))", ["ein Wurf", "1.200 Würfe"]),
        ("[f.figure('win', 0.6023), f.day(new Date(2017, 6, 14) / 1000)]",
         ["60,2\u00a0%", "14. Juli 2017"]),
    ]:  # fmt: skip
        assert in_messages(page, expression) == expected


def speaking(tag):
    return f"localStorage['rollwise:settings'] = JSON.stringify({{language: '{tag}'}})"


@pytest.mark.server
def test_french_drops_an_e_before_a_vowel(visit):
    page = visit("/history", script=speaking("fr"))
    page.get_by_role("heading", name="Historique").wait_for()
    turns = "['Ana', 'Émile', 'Ben'].map(name => m.msg('{name}’s turn', { name }))"
    assert in_messages(page, turns) == ["Au tour d’Ana", "Au tour d’Émile", "Au tour de Ben"]
    in_a_node = "m.msg('{name}’s turn', { name: new Text('Ana') }).map(p => p.data ?? p).join('')"
    assert in_messages(page, in_a_node) == "Au tour d’Ana"


@pytest.mark.server
def test_no_korean_date_has_brackets(visit):
    page = visit("/history", script=speaking("ko"))
    page.locator("html[lang=ko]").wait_for()
    dates = """[1, 30, -400].map(days => Date.now() / 1000 + days * 86400).flatMap(time =>
      [f.dayAndTime(time), f.day(time), f.day(time, "medium"), f.day(time, "long")])"""
    shown = in_messages(page, dates)
    assert re.fullmatch(r".요일 오. \d+:\d\d", shown[0])
    assert "(" not in "".join(shown)


@pytest.mark.server
def test_a_long_german_box_keeps_to_one_line_in_the_review(visit, table):
    card = [move for box in Yacht("yahtzee").ruleset.places for move in ("roll", f"score {box}")]
    played = table("yacht", "Ana", moves=card, rules="yahtzee")
    page = visit(played, script=speaking("de"))
    on_server(page, "/accounts")  # This waits until the rules are solved.
    go(page, f"{played}/review")
    button(page, "Erster Zug").click()
    title = page.locator(".box:not([data-filled]) [data-long]", has_text="Dreierpasch")
    lines = """node => {
      const range = new Range();
      range.selectNodeContents(node);
      return range.getClientRects().length;
    }"""
    assert title.evaluate(lines) == 1


@pytest.mark.server
@pytest.mark.parametrize("wanted", ["pt-BR", "pt"])
def test_a_language_with_a_region_can_be_chosen(visit, wanted):
    page = visit("/history")
    modules = {
        "index": {"de": "Deutsch", "pt-BR": "Português (Brasil)"},
        "pt-BR": {"forms": "1", "messages": {"History": ["Histórico"]}},
    }
    for name, content in modules.items():
        body = f"export default {json.dumps(content)};"
        page.route(
            f"**/languages/{name}.js",
            lambda route, _, body=body: route.fulfill(body=body, content_type="text/javascript"),
        )
    browsers_own = json.dumps(["it", wanted, "de"])
    page.add_init_script(
        f"Object.defineProperty(navigator, 'languages', {{value: {browsers_own}}})"
    )
    page.reload()
    page.get_by_role("heading", name="Histórico").wait_for()
    assert page.locator("html").get_attribute("lang") == "pt-BR"
