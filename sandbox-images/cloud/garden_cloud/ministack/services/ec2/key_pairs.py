"""Key pairs. cryptography is imported only where a key is handled, since it is large."""

import base64
import hashlib

from ...refusals import Refusal
from ..query.records import Record, now, pick, without
from .kind import API
from .kinds import KEY_PAIRS

KEY_PAIRS.filter_by({"fingerprint": "KeyFingerprint"})


def key_named(name: str) -> Record:
    for key in KEY_PAIRS.where(KeyName=name):
        return key
    raise Refusal("InvalidKeyPair.NotFound", f"The key pair '{name}' does not exist")


def _add_key(given: Record, material: bytes) -> Record:
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric import ed25519, rsa

    name = given["KeyName"]
    if KEY_PAIRS.where(KeyName=name):
        raise Refusal("InvalidKeyPair.Duplicate", "The keypair already exists")
    try:
        key = serialization.load_ssh_public_key(material.strip())
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, rsa.RSAPublicKey | ed25519.Ed25519PublicKey):
        raise Refusal("InvalidKey.Format", "Key is not in valid OpenSSH public key format")
    scheme, blob = material.decode(errors="replace").split()[:2]
    if isinstance(key, rsa.RSAPublicKey):
        der = key.public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo)
        fingerprint = hashlib.md5(der, usedforsecurity=False).digest().hex(":")
    else:
        fingerprint = base64.b64encode(hashlib.sha256(base64.b64decode(blob)).digest()).decode()
    fields = {
        "KeyType": scheme.removeprefix("ssh-"),
        "KeyFingerprint": fingerprint,
        "PublicKey": f"{scheme} {blob} {name}\n",
    }
    return KEY_PAIRS.show(KEY_PAIRS.create(pick(given, "KeyName", "TagSpecifications"), fields, CreateTime=now()))


@API.action
def import_key_pair(given: Record) -> Record:
    return _add_key(given, given["PublicKeyMaterial"])


@API.action
def create_key_pair(given: Record) -> Record:
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric import ed25519, rsa

    edwards = given.get("KeyType") == "ed25519"
    key = ed25519.Ed25519PrivateKey.generate() if edwards else rsa.generate_private_key(65537, 2048)
    form = serialization.PrivateFormat.OpenSSH if edwards else serialization.PrivateFormat.TraditionalOpenSSL
    private = key.private_bytes(serialization.Encoding.PEM, form, serialization.NoEncryption())
    public = key.public_key().public_bytes(serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH)
    return _add_key(given, public) | {"KeyMaterial": private.decode()}


@API.action
def describe_key_pairs(given: Record) -> Record:
    named = [key_named(name)["KeyPairId"] for name in given.get("KeyNames", [])]
    found = KEY_PAIRS.select(given, given.get("KeyPairIds", []) + named)
    return {"KeyPairs": found if given.get("IncludePublicKey") else [without(key, "PublicKey") for key in found]}


@API.action
def delete_key_pair(given: Record) -> None:
    for key in KEY_PAIRS.where(KeyName=given["KeyName"]) if "KeyName" in given else [KEY_PAIRS.of(given)]:
        KEY_PAIRS.delete(key)
