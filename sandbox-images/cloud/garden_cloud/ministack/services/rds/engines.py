"""The engines' versions. Any minor version of a known series is accepted, since projects pin old and new ones."""

from ministack.services import rds

from ....gateway.messages import Document
from ...refusals import Refusal
from ..operations import Stock
from .api import api

_POSTGRES = {"11": 22, "12": 22, "13": 23, "14": 20, "15": 15, "16": 11, "18": 1, "17": 7}
# The newest minor version of each series. The last series is the default.
_SERIES = {
    "postgres": _POSTGRES,
    "aurora-postgresql": _POSTGRES,
    "mysql": {"5.7": 44, "8.4": 7, "8.0": 44},
    "mariadb": {"10.5": 29, "10.6": 24, "10.11": 15, "11.8": 5, "11.4": 9},
}


def versions(engine: str) -> list[str]:
    if engine == "aurora-mysql":
        return sorted((version for version, _ in rds.AURORA_MYSQL_ENGINE_VERSIONS), key=lambda it: it.startswith("8.0"))
    return [f"{series}.{minor}" for series, last in _SERIES.get(engine, {}).items() for minor in range(1, last + 1)]


def series_of(engine: str, version: str) -> str:
    return ".".join(version.split(".")[: 1 if "postgres" in engine else 2])


def family_of(engine: str, version: str) -> str:
    return f"{engine}{'-' if engine.startswith(('oracle', 'sqlserver')) else ''}{series_of(engine, version)}"


def full_version(engine: str, asked: str = "") -> str:
    known = versions(engine)
    if asked and known and series_of(engine, asked) not in {series_of(engine, version) for version in known}:
        raise Refusal("InvalidParameterCombination", f"Cannot find version {asked} for {engine}")
    return ([asked or "1.0"] + [version for version in known if not asked or version.startswith(f"{asked}.")])[-1]


@api.on("DescribeDBEngineVersions")
def _describe_versions(given: Document, _: Stock) -> Document:
    asked = given.get("EngineVersion")
    found = [
        {
            "Engine": engine,
            "EngineVersion": version,
            "MajorEngineVersion": series_of(engine, version),
            "DBParameterGroupFamily": family_of(engine, version),
            "Status": "available",
            "SupportsReadReplica": True,
        }
        for engine in ([given["Engine"]] if "Engine" in given else [*_SERIES, "aurora-mysql"])
        for version in versions(engine)
        if not asked or f"{version}.".startswith(f"{asked}.")
        if given.get("DBParameterGroupFamily") in (None, family_of(engine, version))
    ]
    if given.get("DefaultOnly"):
        found = list({version["Engine"]: version for version in found}.values())
    return {"DBEngineVersions": found}
