"""Installs the conda-forge packages named into /fetched."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def fetch(packages: list[str]) -> None:
    records = await solve(["conda-forge"], packages, virtual_packages=VirtualPackage.detect())
    await install(records, "/fetched", show_progress=False)


asyncio.run(fetch(sys.argv[1:]))
