"""A PostgreSQL cluster of the tests' own, which they are free to stop."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

from turnout.api.testing import reserve_port


def find_programs():
    """Debian keeps them off PATH."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    if shutil.which("pg_config"):
        folders.insert(0, Path(subprocess.check_output(["pg_config", "--bindir"], text=True).strip()))
    return next((folder for folder in folders if (folder / "initdb").exists()), None)


class Cluster:
    def __init__(self, folder):
        self._folder, self._programs = folder, find_programs()
        self._user = "postgres" if os.geteuid() == 0 else None  # it will not run as root
        if self._user:
            shutil.chown(folder, self._user)
        self.port = reserve_port(self)
        self._run(
            "initdb", "--no-sync", "--auth=trust", "--username=turnout", "--encoding=UTF8", "--locale=C"
        )

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run(
            "pg_ctl", "start", "--wait", "--timeout=120", f"--log={self._folder}/log", f"--options={options}"
        )

    def stop(self, check=True):
        """With no checkpoint and no goodbye, as in a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate", check=check)

    def new_database(self):
        import psycopg

        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://turnout@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments, check=True):
        command = [self._programs / program, *arguments, f"--pgdata={self._folder}/data"]
        done = subprocess.run(command, user=self._user, cwd=self._folder, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stdout + done.stderr


@contextlib.contextmanager
def running_cluster():
    # Not under pytest's own temporary folder, which the postgres user may not enter.
    with tempfile.TemporaryDirectory(prefix="turnout-postgres-") as folder:
        cluster = Cluster(Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop(check=False)
