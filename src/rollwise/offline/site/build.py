"""Putting the site together.

Only the files at the top keep their names from one build to the next. The rest are in one folder
and named by their content, so that no cache can mix two versions.
"""

import base64
import hashlib
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from rollwise.api.screens import POLICY, SECTIONS
from rollwise.games.errors import UnreadableError
from rollwise.offline.site import prepared, runtime
from rollwise.solvers import Progress
from rollwise.text.languages import page_modules
from rollwise.text.messages import msg

#: Contents by their paths.
Files = dict[str, bytes]

FOLDER = "rollwise-app"
_HERE = Path(__file__).parent
_STATIC = runtime.PACKAGE / "page"


class Parts(NamedTuple):
    """All that a site is made of. The last three are by the names that the worker asks for."""

    page: Files
    licences: bytes
    archives: Files
    values: Files
    answers: Files


def build(folder: Path, progress: Progress | None = None) -> int:
    """Write the site into a folder, and give its size in bytes. Raises RollwiseError or OSError."""
    _require_free(folder)
    return write(folder, gather(progress))


def gather(progress: Progress | None = None) -> Parts:
    fetched = runtime.fetched()
    with ThreadPoolExecutor(1) as beside:
        archives = beside.submit(lambda: runtime.archives(fetched) | runtime.kernels())
        values = prepared.solved_values(progress)
    page = _read(_STATIC) | {f"app/{name}": icon for name, icon in _read(_HERE / "icons").items()}
    page |= {f"languages/{name}": made().encode() for name, made in page_modules().items()}
    for name in ("pyodide", "pyodide.asm"):  # Not every host knows that .mjs is JavaScript.
        page[f"app/{name}.js"] = (fetched / "pyodide" / f"{name}.mjs").read_bytes()
    lock = json.loads((fetched / "pyodide" / "pyodide-lock.json").read_bytes())
    page["app/pyodide-lock.json"] = json.dumps(lock | {"packages": {}}).encode()
    return Parts(page, _licences(fetched), archives.result(), values, prepared.first_answers())


def write(folder: Path, parts: Parts, served: bool = False) -> int:
    """A site that is `served` is at a Rollwise server's own address, and asks that server."""
    files = _laid_out(parts, served)
    if (folder / FOLDER).exists():
        shutil.rmtree(folder / FOLDER)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return sum(map(len, files.values()))


def _require_free(folder: Path) -> None:
    """A build replaces an earlier one, and leaves other files alone."""
    if (folder / FOLDER).is_dir():
        return
    for name in ("index.html", "manifest.json", "service-worker.js"):
        if (folder / name).exists():
            raise UnreadableError(
                msg("{path} is not Rollwise's. Choose another folder.", path=str(folder / name))
            )


def _laid_out(parts: Parts, served: bool) -> Files:
    files: Files = {}
    contents: dict[str, dict[str, str]] = {}
    for kind in ("archives", "values", "answers"):
        contents[kind] = {}
        for name, content in getattr(parts, kind).items():
            contents[kind][name] = file = _digest(content) + (
                ".json" if kind == "answers" else ".bin"
            )
            files[f"{FOLDER}/{file}"] = content
    page = parts.page | {"app/contents.json": json.dumps(contents).encode()}
    page["app/licences.txt"] = parts.licences
    transport = "both" if served else "bridge"
    page["lib/transport.js"] = f'export * from "../app/{transport}.js";\n'.encode()
    version = _digest(json.dumps({name: _digest(page[name]) for name in sorted(page)}).encode())
    base = f"{FOLDER}/{version}"
    index = _index(page.pop("index.html").decode(), base, "/" * served)
    service_worker = page.pop("app/service-worker.js")
    files = {f"{base}/{name}": content for name, content in page.items()} | files
    checksums = {name: _integrity(content) for name, content in files.items()}
    screens = sorted(SECTIONS) if served else ["index.html"]
    facts = {"version": version, "index": index, "served": served, "screens": ["", *screens]}
    about = json.dumps(facts | {"files": checksums}, indent=1)
    return files | {
        "manifest.json": _manifest(base),
        "service-worker.js": service_worker.replace(b"BUILD = {}", f"BUILD = {about}".encode()),
        "index.html": index.encode(),
    }


def _index(plain: str, base: str, top: str) -> str:
    head = f"""<meta http-equiv="Content-Security-Policy" content="{POLICY}">
    <link rel="manifest" href="{top}manifest.json">
    <link rel="apple-touch-icon" href="{top}{base}/app/icon-192.png">
    <title>"""
    return plain.replace('"/static/', f'"{top}{base}/').replace("<title>", head)


def _manifest(base: str) -> bytes:
    icons = [
        {"src": f"{base}/app/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    colours = {"background_color": "#f4ecdc", "theme_color": "#f4ecdc"}
    app = {"name": "Rollwise", "start_url": ".", "scope": ".", "display": "standalone"}
    return json.dumps(app | colours | {"icons": icons}, indent=1).encode()


def _licences(fetched: Path) -> bytes:
    ours, wheels = sorted((_HERE / "licences").iterdir()), fetched / "wheels"
    texts = {path.stem: path for path in ours} | {
        path.relative_to(wheels).as_posix(): path
        for path in sorted(wheels.glob("*.dist-info/licenses/**/*"))
        if path.is_file()
    }
    return b"\n\n".join(
        f"{'=' * 78}\n{title}\n{'=' * 78}\n\n".encode() + path.read_bytes()
        for title, path in texts.items()
    )


def _read(folder: Path) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.suffix != ".ts")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
