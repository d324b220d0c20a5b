"""The `turnout serve` command."""

import re
import socket
import subprocess
import sys

import pytest

from turnout.cli.serve import network_address


def failure(*flags):
    command = [sys.executable, "-m", "turnout", "serve", "--port=0", *map(str, flags)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode in (1, 2)
    assert "Traceback" not in done.stderr
    assert "The table is at" not in done.stdout
    return done.stderr


def test_it_listens_on_loopback_and_ends_with_the_link_to_the_table(serve, tmp_path):
    server = serve(
        "--port", 0, environment={"TURNOUT_DB": "", "XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)}
    )
    assert re.fullmatch(r"The table is at http://127\.0\.0\.1:\d+/\n", server.output[-1])
    (database,) = tmp_path.rglob("turnout/games.sqlite")
    assert database.stat().st_mode & 0o077 == 0
    with server.client() as client:
        assert client.http.get("/").headers["content-type"].startswith("text/html")
        assert client.call(dict, "GET", "/v1/server")["share_url"] is None


def test_sharing_prints_a_link_and_a_qr_code_or_says_why_not(serve):
    server = serve("--share")
    with server.client() as client:
        link = client.call(dict, "GET", "/v1/server")["share_url"]
    if link is None:
        assert "no address on a local network" in server.log
    else:
        assert server.output[-2].endswith(f" {link}\n")
        assert "▀" in "".join(server.output)


def test_the_shared_address_is_the_one_that_a_phone_can_reach():
    loopback, unassigned = ("lo", "127.0.0.1"), ("eth1", "169.254.3.4")
    docker, office, home = ("docker0", "172.17.0.1"), ("eth0", "10.1.2.3"), ("wlan0", "192.168.1.5")
    assert network_address([loopback, docker, office, home]) == home[1]
    assert network_address([loopback, docker, office]) == office[1]
    assert network_address([loopback, unassigned]) is None


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can hold a port without listening")
def test_a_test_server_keeps_its_port_while_it_is_down(serve):
    server = serve()
    server.stop()
    with socket.socket() as other, pytest.raises(OSError, match="in use"):
        other.bind(("127.0.0.1", int(server.url.rpartition(":")[2])))


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        message = failure("--port", port, "--db", f"sqlite:///{tmp_path}/games.sqlite")
    assert str(port) in message
    assert "--port" in message


@pytest.mark.parametrize("db", ["games.sqlite", "sqlite://", "mysql:///games"])
def test_a_wrong_database_url_gets_the_right_forms(db):
    assert "sqlite:///path" in failure("--db", db)


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("my notes " * 100)
    assert "not a database" in failure("--db", f"sqlite:///{path}")
    assert path.read_text() == "my notes " * 100


def test_a_database_that_cannot_be_used_is_named_without_its_password(cluster):
    message = failure("--db", f"postgresql://turnout:hunter2@127.0.0.1:{cluster.port}/missing")
    assert "missing" in message
    assert "hunter2" not in message
