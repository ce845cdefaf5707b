"""Driving the static app on a phone."""

from tests.browser.driving import go, post, ready

TWO_PEOPLE = [{"name": "Ana"}, {"name": "Ben"}]
#: Starting Python takes seconds, and many more on a busy machine.
PATIENCE = 90_000


def open_app(phone, address="/"):
    page = phone.new_page()
    page.goto(f"./#{address}")
    return page


def start(page, game, **more):
    page.locator("h1").wait_for()
    go(page, address := f"/t/{post(page, '/tables', {'game': game, **more})['id']}")
    ready(page)
    return address


def wait_until_kept(page):
    page.locator(".device").get_by_text("Ready to play with no network").wait_for()


def engine_of(page):
    return next(worker for worker in page.workers if worker.url.endswith("/worker.js"))


def run_first(phone, module, code):
    """Have some code run before one of the app's modules, in whichever worker imports that."""

    def with_code(route):
        route.fulfill(response=(found := route.fetch()), body=code + found.text())

    phone.route(f"**/app/{module}.js", with_code)
