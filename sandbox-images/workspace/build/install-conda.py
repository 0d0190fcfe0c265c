"""Installs exactly the packages of a lock file: install-conda.py LOCK PREFIX."""

import asyncio
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rattler import Gateway, VirtualPackage, install, solve


async def main(lock: Path, prefix: Path, cache: Path) -> None:
    pins = [line for line in lock.read_text().splitlines() if not line.startswith("#")]
    records = await solve(
        ["conda-forge"],
        pins,
        gateway=Gateway(cache_dir=cache / "index"),
        platforms=["linux-64", "noarch"],
        virtual_packages=VirtualPackage.detect(),
    )
    unpinned = {f"{r.name.normalized} =={r.version} {r.build}" for r in records} - set(pins)
    if unpinned:
        sys.exit(f"{lock.name} lacks these dependencies; add them: {', '.join(sorted(unpinned))}")
    await install(records, prefix, cache_dir=cache / "packages", show_progress=False)
    # Every copy of Terraform must carry its licence, and an install leaves those behind.
    for licences in cache.glob("packages/*/info/licenses"):
        shutil.copytree(licences, prefix / "licenses" / licences.parents[1].name)


with TemporaryDirectory() as folder:
    asyncio.run(main(Path(sys.argv[1]), Path(sys.argv[2]), Path(folder)))
