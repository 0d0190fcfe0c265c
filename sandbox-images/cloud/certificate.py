"""Prints the key and certificate of the Azure stand-in, whose provider insists on HTTPS.

The key follows from a phrase and Ed25519 signs without randomness, so every build makes the certificate that the
workspace image trusts (../workspace/etc/tfgarden/azure.crt). The key is no secret and guards nothing: the
certificate can sign no other, and names only the loopback address of a sandbox.
"""

import sys
from datetime import datetime
from hashlib import sha256
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

NAME = "Troubleshooting Garden stand-in for Azure"

key = Ed25519PrivateKey.from_private_bytes(sha256(NAME.encode()).digest())
name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, NAME)])
certificate = (
    x509.CertificateBuilder(name, name, key.public_key(), serial_number=1)
    .not_valid_before(datetime(1970, 1, 1))
    .not_valid_after(datetime(9999, 12, 31, 23, 59, 59))
    .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
    .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
    .sign(key, algorithm=None)
)
sys.stdout.buffer.write(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
sys.stdout.buffer.write(certificate.public_bytes(Encoding.PEM))
