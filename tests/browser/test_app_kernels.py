"""The app's WebAssembly kernels give what the native ones give, and NumPy can stand in for them."""

import json
import lzma

import pytest

from rollwise.offline import Engine, values
from tests.browser.driving import post
from tests.browser.static_app import engine_of, open_app, run_first

pytestmark = pytest.mark.app

SIX_BOXES = ["ones", "fours", "sixes", "full-house", "choice", "yacht"]
ENDGAME = {"dice": "33356", "open": SIX_BOXES, "against": SIX_BOXES, "lead": -7}
JOKER = {"dice": "44444", "open": ["fours", "sixes", "chance"], "upper": 40, "yahtzee_scored": True}
QUESTIONS = [
    {"position": ENDGAME},
    {"position": {"dice": "33356", "open": SIX_BOXES, "need": 70}},
    {"rules": {"rules": "yahtzee"}, "position": JOKER | {"against": JOKER["open"]}},
    {"rules": {"rules": "yahtzee"}, "position": JOKER | {"need": 200}},
    {"rules": {"rules": "maxi"}, "position": {"dice": "334566", "open": ["sixes", "castle"]}},
]
HOUSE_RULES = {"rules": "classic", "bonus": 35, "bonus_at": 40}

NOTE_CALLS = """{
  self.called = new Set();
  const usual = WebAssembly.instantiate;
  const noted = ([name, run]) => [name, (...args) => (self.called.add(name), run(...args))];
  WebAssembly.instantiate = async (code, imports) => {
    const made = await usual(code, imports);
    if (!imports?.env?.__linear_memory) return made;
    const exports = Object.fromEntries(Object.entries(made.instance.exports).map(noted));
    return { instance: { exports } };
  };
}"""
#: The kernels are the only small module.
NO_SIMD = "WebAssembly.validate = (code) => code.byteLength > 1e6;"
STORED = """async (name) => {
  const { finalResult, store } = await import("./database.js");
  return [...new Uint8Array(await finalResult((await store("values")).get(name)))];
}"""


def natively(question):
    engine, body = Engine(), json.dumps(question)
    while "needs" in (found := json.loads(engine.handle("POST", "/games/yacht/advice", body))):
        values.solve(json.dumps(found["needs"]))
    return found["body"]


def worths(advice):
    return {each["move"]: each["value"] for each in advice["moves"]}


def test_the_kernels_answer_as_their_native_twins_do(plain_phone):
    run_first(plain_phone, "python", NOTE_CALLS)
    page = open_app(plain_phone)
    for question in QUESTIONS:
        found, native = post(page, "/games/yacht/advice", question), natively(question)
        assert found["exact"]
        assert worths(found) == pytest.approx(worths(native), abs=1e-12)
    called = engine_of(page).evaluate("[...called].sort()")
    assert called == ["play_columns", "solve_open_sets", "solve_rows"]


@pytest.mark.parametrize("browser_does", ["", NO_SIMD], ids=["kernel", "numpy"])
def test_a_solve_gives_the_same_bits_as_a_native_one(plain_phone, browser_does):
    run_first(plain_phone, "python", browser_does)
    page = open_app(plain_phone)
    post(page, "/games/yacht/advice", {"rules": HOUSE_RULES, "position": {"dice": "33356"}})
    name = values.solve(json.dumps({"game": "yacht", "rules": HOUSE_RULES, "seats": 1}))[0]
    found = bytes(engine_of(page).evaluate(STORED, name))
    assert lzma.decompress(found) == lzma.decompress(values.pack(name))


def test_without_the_kernels_a_large_endgame_is_estimated(plain_phone):
    run_first(plain_phone, "python", NO_SIMD)
    assert not post(open_app(plain_phone), "/games/yacht/advice", {"position": ENDGAME})["exact"]
