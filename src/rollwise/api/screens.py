"""The page's screens, by their addresses. Each is the module of that name in page/screens."""

#: What the page may load. It may ask any server, since a club can be on any.
POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' https: http:; "
    "img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
)

SCREENS = {
    "/": "home",
    "/new/{game}": "setup",
    "/rules/{game}": "rules",
    "/t/{id}": "table",
    "/t/{id}/review": "review",
    "/t/{id}/retry": "retry",
    "/t/{id}/compare": "compare",
    "/challenge": "challenge",
    "/challenge/{game}": "challenge",
    "/history": "history",
    "/bin": "bin",
    "/add/{game}": "add",
    "/standings": "standings",
    "/people": "people",
    "/club": "club",
    "/stats": "stats",
    "/train": "train",
    "/train/{game}": "train",
    "/practice/{game}": "practice",
    "/strategy/{game}": "strategy",
    "/advice": "advice",
    "/advice/{game}": "advice",
}
#: The first part of each screen's address, other than home's.
SECTIONS = {path.split("/")[1] for path in SCREENS} - {""}
