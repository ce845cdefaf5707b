"""Check that the pinned dependencies have wheels for each Python and system in the README.

It needs uv, from the `dev` extra, and asks whichever index pip is set to use.
"""

import ast
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import environment

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
#: Each at the oldest version that the README claims.
SYSTEMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-unknown-linux-musl",
    "aarch64-unknown-linux-musl",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
)
OLDEST_MACOS = "13.0"
_UV_VARIABLES = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "cert": "SSL_CERT_FILE",
    "proxy": "ALL_PROXY",
    "trusted-host": "UV_INSECURE_HOST",
}


def index_settings(pip_config: str) -> dict[str, str]:
    """What `pip config list` says of the index, as variables for uv, which reads none of it."""
    listed = dict(row.split("=", 1) for row in pip_config.splitlines() if "=" in row)
    return {
        variable: " ".join(ast.literal_eval(listed[f"{section}.{name}"]).split())
        for section in ("global", "install", ":env:")  # the later one wins
        for name, variable in _UV_VARIABLES.items()
        if f"{section}.{name}" in listed
    }


def fault(python: str, system: str, settings: dict[str, str]) -> str:
    """Why Rollwise would not install there from pinned wheels alone, or nothing if it would."""
    resolved = subprocess.run(
        [
            *(sys.executable, "-m", "uv", "pip", "compile", "-", "--no-config", "--no-header"),
            *("--python", sys.executable, "--python-version", python, "--python-platform", system),
            *("--only-binary=:all:", "--constraints=constraints.txt", "--annotation-style=line"),
            "--no-python-downloads",
            "--index-strategy=unsafe-best-match",  # as pip chooses among several indexes
        ],
        input="\n".join(environment.requirements(musl="musl" in system)),
        cwd=environment.ROOT,
        env=os.environ | settings | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        capture_output=True,
        encoding="utf-8",
    )
    if resolved.returncode:
        return resolved.stderr.strip() or "uv failed."
    loose = [row.split()[0] for row in resolved.stdout.splitlines() if "constraints.txt" not in row]
    return f"constraints.txt does not pin {', '.join(loose)}." if loose else ""


def main() -> None:
    pip_config = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    settings = index_settings(pip_config)
    targets = list(product(PYTHONS, SYSTEMS))
    with ThreadPoolExecutor(4) as pool:
        faults = list(pool.map(lambda target: fault(*target, settings), targets))
    for (python, system), why in zip(targets, faults, strict=True):
        if why:
            print(f"Python {python} on {system}:\n{why}\n")
    failed = sum(map(bool, faults))
    print(f"{len(targets) - failed} of {len(targets)} Pythons and systems install from wheels.")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
