"""`serve --https` and its certificate."""

import os
import ssl
from datetime import timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, load_pem_private_key

from scanner.cli import main
from tests.webui.serving import SAMPLES, serve, truth
from webui import certificates
from webui.certificates import own_identity


def names_in(certificate):
    return {
        str(name.value) for name in certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    }


def trusting(certificate):
    context = ssl.create_default_context(cafile=certificate)
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    return context


def test_the_certificate_is_one_that_apple_takes_and_its_key_is_private(tmp_path):
    identity = own_identity(["192.168.1.20", "my_scanner"], tmp_path / "new")
    certificate = identity.chain()[0]
    assert names_in(certificate) == {"localhost", "127.0.0.1", "::1", "192.168.1.20", "my_scanner"}
    assert list(certificate.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value) == [x509.OID_SERVER_AUTH]
    assert certificate.not_valid_after_utc - certificate.not_valid_before_utc < timedelta(days=825)
    assert certificate.public_key().key_size >= 2048
    assert os.name == "nt" or identity.key.stat().st_mode & 0o077 == 0


def test_the_authority_can_be_trusted_by_an_iphone_and_can_sign_nothing_else(tmp_path):
    identity = own_identity(["192.168.1.20"], tmp_path)
    server, authority = identity.chain()
    server.verify_directly_issued_by(authority)
    assert authority.extensions.get_extension_for_class(x509.BasicConstraints).value == x509.BasicConstraints(True, 0)
    confined = authority.extensions.get_extension_for_class(x509.NameConstraints)
    names = {str(name.value) for name in confined.value.permitted_subtrees}
    assert confined.critical and names == {"localhost", "127.0.0.1/32", "::1/128", "192.168.1.20/32"}
    assert sum(file.read_text().count("BEGIN PRIVATE KEY") for file in tmp_path.iterdir()) == 1
    assert load_pem_private_key(identity.key.read_bytes(), None).public_key() != authority.public_key()


def test_a_certificate_without_an_authority_gets_one_and_keeps_its_names(tmp_path):
    earlier = own_identity(["10.0.0.5"], tmp_path)
    earlier.certificate.write_bytes(earlier.chain()[0].public_bytes(Encoding.PEM))
    server, _ = own_identity([], tmp_path).chain()
    assert "10.0.0.5" in names_in(server)


def test_a_laptop_that_moves_between_two_networks_settles_on_one_certificate(tmp_path):
    home, school, *later = (own_identity([host], tmp_path).fingerprint() for host in ["192.168.1.20", "10.0.0.5"] * 2)
    assert home != school and later == [school, school]


def test_a_certificate_about_to_expire_is_renewed(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(certificates, "LIFE", timedelta(days=10))
        first = own_identity([], tmp_path).chain()[0]
    assert own_identity([], tmp_path).chain()[0].not_valid_after_utc > first.not_valid_after_utc + timedelta(days=800)


@pytest.mark.parametrize("file", ["key.pem", "certificate.pem"])
def test_a_damaged_pair_is_replaced(tmp_path, file):
    first = own_identity([], tmp_path).fingerprint()
    (tmp_path / file).write_text("")
    identity = own_identity([], tmp_path)
    identity.check()
    assert identity.fingerprint() != first


@pytest.mark.skipif(os.name == "nt", reason="the folder for a user's data cannot be moved on Windows")
def test_https_explains_the_warning_and_reads_a_photo(tmp_path):
    with serve("--https", HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path)) as server:
        server.trust = trusting(next(tmp_path.rglob("certificate.pem")))
        with server.connect() as connection:
            connection.request("GET", "/authority.crt")
            response = connection.getresponse()
            assert response.headers["Content-Type"] == "application/x-x509-ca-cert"
            server.trust = ssl.create_default_context(cadata=response.read())  # as on a phone: the authority alone
        with server.connect() as silent:
            silent.connect()
            _, report = server.scan("digits.jpg", (SAMPLES / "digits.jpg").read_bytes())
        assert report["puzzles"][0]["solution"] == truth("digits.jpg")[0]["solution"]
        server.process.terminate()
        assert "warns once" in server.process.stdout.read()
        assert server.process.wait() == 0


def test_a_given_certificate_is_served(tmp_path):
    given = own_identity([], tmp_path)
    with serve("--https", "--certificate", str(given.certificate), "--key", str(given.key)) as server:
        server.trust = trusting(given.certificate)
        assert server.status("/") == 200


@pytest.mark.parametrize(
    ("key", "words"), [("other/key.pem", "not a certificate and its key"), ("no", "cannot be read")]
)
def test_a_wrong_key_gets_a_remedy(tmp_path, capsys, key, words):
    given = own_identity([], tmp_path)
    own_identity([], tmp_path / "other")
    assert main(["serve", "--port", "0", "--certificate", str(given.certificate), "--key", str(tmp_path / key)]) == 3
    assert words in capsys.readouterr().err
