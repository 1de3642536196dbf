"""The certificate for `serve --https`: the user's, or one of our own that is kept for the next start."""

import ipaddress
import os
import ssl
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import platformdirs
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from scanner.errors import UnreadableError
from scanner.formats.atomic import cannot_write, write_atomically
from scanner.messages import say

# Apple's devices take no shorter key and no longer life, and want the names in the SAN and the usage serverAuth.
KEY_BITS = 2048
LIFE = timedelta(days=825)
CLOCK_SLACK = timedelta(days=1)  # a phone's clock may be behind
RENEW_BEFORE = timedelta(days=30)
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Identity:
    certificate: Path
    key: Path

    def check(self) -> None:
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(self.certificate, self.key, password="")
        except ssl.SSLError as error:
            raise UnreadableError(
                say(
                    "certificate-mismatch",
                    "{certificate} and {key} are not a certificate and its key; "
                    "give both as PEM files, the key without a password.",
                    certificate=self.certificate,
                    key=self.key,
                )
            ) from error
        except OSError as error:
            raise UnreadableError(
                say(
                    "certificate-unreadable",
                    "{certificate} or {key} cannot be read ({strerror}); check the names and permissions.",
                    certificate=self.certificate,
                    key=self.key,
                    strerror=error.strerror,
                )
            ) from error

    def fingerprint(self) -> str:
        return self.read().fingerprint(hashes.SHA256()).hex(":").upper()

    def read(self) -> x509.Certificate:
        return x509.load_pem_x509_certificate(self.certificate.read_bytes())


def own_identity(hosts: Iterable[str], folder: Path | None = None) -> Identity:
    """Our certificate for these names and addresses. Each new one makes browsers warn again, so the last is kept
    unless it is damaged, lacks a name or is about to expire; and a laptop's earlier addresses stay in it.
    """
    folder = folder or platformdirs.user_data_path("binairo", appauthor=False) / "https"
    identity = Identity(folder / "certificate.pem", folder / "key.pem")
    names = {_general_name(host) for host in (*LOOPBACK_NAMES, *hosts)}
    try:
        identity.check()
        kept = identity.read()
        covered = set(kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)
    except (UnreadableError, x509.ExtensionNotFound):
        pass
    else:
        if names <= covered and kept.not_valid_before_utc < datetime.now(UTC) < kept.not_valid_after_utc - RENEW_BEFORE:
            return identity
        names |= covered
    key = rsa.generate_private_key(public_exponent=65537, key_size=KEY_BITS)
    _write_key(identity.key, key)
    write_atomically(identity.certificate, _signed(key, names).public_bytes(serialization.Encoding.PEM), overwrite=True)
    return identity


def _general_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host.partition("%")[0]))
    except ValueError:
        return x509.DNSName(host)


def _write_key(path: Path, key: rsa.RSAPrivateKey) -> None:
    """Into a new file that is private from its first moment."""
    text = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as stream:
            stream.write(text)
    except OSError as error:
        raise cannot_write(path, error) from error


def _signed(key: rsa.RSAPrivateKey, names: Iterable[x509.GeneralName]) -> x509.Certificate:
    """It is no authority, so a device that trusts it trusts nothing else that the key might sign."""
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Binairo Scanner")])
    start = datetime.now(UTC) - CLOCK_SLACK
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFE - timedelta(seconds=1))  # both ends count
        .add_extension(x509.SubjectAlternativeName(sorted(names, key=str)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
