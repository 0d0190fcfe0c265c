"""The contents of S3 objects and unfinished uploads, which live apart from the stores."""

from typing import Any, NamedTuple

from localstack.services.plugins import SERVICE_PLUGINS

from .s3_memory import unbounded


class Body(NamedTuple):
    content: bytes
    modified: int


class BucketBodies(NamedTuple):
    objects: dict[str, Body]
    # Each upload, with its parts by number.
    uploads: list[tuple[Any, dict[int, Body]]]


def save() -> dict[str, BucketBodies]:
    from localstack.services.s3.models import s3_stores

    filesystem = _storage()._filesystem
    buckets = {name for _, _, store in s3_stores.iter_stores() for name in store.buckets}
    return {
        name: BucketBodies(
            _read_all(filesystem[name]["keys"]),
            [(upload.s3_multipart, _read_all(upload.parts)) for upload in filesystem[name]["multiparts"].values()],
        )
        for name in buckets
    }


def load(buckets: dict[str, BucketBodies]) -> None:
    storage = _storage()
    for name, bodies in buckets.items():
        storage.create_bucket(name)
        storage._filesystem[name]["keys"] = _write_all(bodies.objects)
        for upload, parts in bodies.uploads:
            storage.get_multipart(name, upload).parts.update(_write_all(parts))


def empty() -> None:
    provider = SERVICE_PLUGINS.require("s3")._provider
    # Dropped and not closed, since closing would write to pages that a fork shares.
    provider._storage_backend._filesystem.clear()
    provider._expiration_cache.clear()
    provider.on_after_state_reset()


def _storage() -> Any:
    return SERVICE_PLUGINS.require("s3")._provider._storage_backend


def _read_all(files: dict[Any, Any]) -> dict[Any, Body]:
    bodies = {}
    for key, file in list(files.items()):
        with file.position_lock:
            position = file.tell()
            file.seek(0)
            bodies[key] = Body(file.read(), file.internal_last_modified)
            file.seek(position)
    return bodies


def _write_all(bodies: dict[Any, Body]) -> dict[Any, Any]:
    from localstack.services.s3.storage.ephemeral import S3_MAX_FILE_SIZE_BYTES, LockedSpooledTemporaryFile

    files = {}
    for key, body in bodies.items():
        files[key] = LockedSpooledTemporaryFile(max_size=S3_MAX_FILE_SIZE_BYTES)
        with unbounded():
            files[key].write(body.content)
        files[key].internal_last_modified = body.modified
    return files
