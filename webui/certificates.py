"""The certificate for `serve --https`: the user's, or one of our own that is kept for the next start.

An iPhone fully trusts only an authority. Ours signs one certificate, and its key is then thrown away without ever being
stored, so it can vouch for nothing else. It is also confined to that certificate's names.
"""

import ipaddress
import os
import secrets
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

# Apple's devices take no shorter key and no longer life, and want the names in the SAN and the usage serverAuth.
KEY_BITS = 2048
LIFE = timedelta(days=825)
CLOCK_SLACK = timedelta(days=1)  # a phone's clock may be behind
RENEW_BEFORE = timedelta(days=30)
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_SIGNS_CERTIFICATES = x509.KeyUsage(
    False, False, False, False, False, key_cert_sign=True, crl_sign=False, encipher_only=False, decipher_only=False
)


@dataclass(frozen=True)
class Identity:
    certificate: Path
    key: Path

    def check(self) -> None:
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(self.certificate, self.key, password="")
        except ssl.SSLError as error:
            raise UnreadableError(
                "certificate-mismatch",
                "{certificate} and {key} are not a certificate and its key; "
                "give both as PEM files, the key without a password.",
                certificate=self.certificate,
                key=self.key,
            ) from error
        except OSError as error:
            raise UnreadableError(
                "certificate-unreadable",
                "{certificate} or {key} cannot be read ({strerror}); check the names and permissions.",
                certificate=self.certificate,
                key=self.key,
                strerror=error.strerror,
            ) from error

    def fingerprint(self, *, of_authority: bool = False) -> str:
        return self.chain()[-1 if of_authority else 0].fingerprint(hashes.SHA256()).hex(":").upper()

    def authority(self) -> bytes:
        """As a device installs it."""
        return self.chain()[-1].public_bytes(serialization.Encoding.DER)

    def chain(self) -> list[x509.Certificate]:
        """The server's certificate, then its authority's."""
        return x509.load_pem_x509_certificates(self.certificate.read_bytes())


def own_identity(hosts: Iterable[str], folder: Path | None = None) -> Identity:
    """Our certificate for these names and addresses. Each new one makes browsers warn again, so the last is kept
    unless it is damaged, lacks a name or an authority, or is about to expire. A laptop's earlier addresses stay.
    """
    folder = folder or platformdirs.user_data_path("binairo", appauthor=False) / "https"
    identity = Identity(folder / "certificate.pem", folder / "key.pem")
    names = {_general_name(host) for host in (*LOOPBACK_NAMES, *hosts)}
    try:
        identity.check()
        kept, *authority = identity.chain()
        covered = set(kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)
    except (UnreadableError, x509.ExtensionNotFound):
        pass
    else:
        in_date = kept.not_valid_before_utc < datetime.now(UTC) < kept.not_valid_after_utc - RENEW_BEFORE
        if names <= covered and in_date and authority:
            return identity
        names |= covered
    key = _new_key()
    _write_key(identity.key, key)
    chain = b"".join(each.public_bytes(serialization.Encoding.PEM) for each in _chain(key, sorted(names, key=str)))
    write_atomically(identity.certificate, chain, overwrite=True)
    return identity


def _new_key() -> rsa.RSAPrivateKey:
    return rsa.generate_private_key(public_exponent=65537, key_size=KEY_BITS)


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


def _chain(key: rsa.RSAPrivateKey, names: list[x509.GeneralName]) -> tuple[x509.Certificate, x509.Certificate]:
    signer, start = _new_key(), datetime.now(UTC) - CLOCK_SLACK
    issuer = _named(f"Binairo Scanner CA {secrets.token_hex(3)}")  # a device may hold an earlier one
    dated = (
        x509.CertificateBuilder()
        .issuer_name(issuer)
        .not_valid_before(start)
        .not_valid_after(start + LIFE - timedelta(seconds=1))  # both ends count
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()), critical=False)
    )

    def draft(subject: x509.Name, holder: rsa.RSAPrivateKey) -> x509.CertificateBuilder:
        builder = dated.subject_name(subject).public_key(holder.public_key()).serial_number(x509.random_serial_number())
        return builder.add_extension(x509.SubjectKeyIdentifier.from_public_key(holder.public_key()), critical=False)

    server = (
        draft(_named("Binairo Scanner"), key)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
    )
    permitted = [
        x509.IPAddress(ipaddress.ip_network(name.value)) if isinstance(name, x509.IPAddress) else name for name in names
    ]
    authority = (
        draft(issuer, signer)
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(_SIGNS_CERTIFICATES, critical=True)
        .add_extension(x509.NameConstraints(permitted, None), critical=True)
    )
    return server.sign(signer, hashes.SHA256()), authority.sign(signer, hashes.SHA256())


def _named(name: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])
