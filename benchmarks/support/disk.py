"""A file system of the database's own, which can really be filled. Mounting it needs root."""

import errno
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOMY = "size=50%"
SPARE_BYTES = 16 * 2**20


class Disk:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @contextmanager
    def full(self) -> Iterator[None]:
        """It is shrunk first, so that the ballast is small."""
        ballast = self.folder / "ballast"
        self._remount(f"size={shutil.disk_usage(self.folder).used + SPARE_BYTES}")
        try:
            with ballast.open("wb", buffering=0) as file:
                while True:
                    file.write(bytes(2**20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        yield
        self._remount(ROOMY)
        ballast.unlink()

    def _remount(self, size: str) -> None:
        subprocess.run(["mount", "-o", f"remount,{size}", self.folder], check=True)


@contextmanager
def mounted() -> Iterator[Disk | None]:
    """Gives None where this user may not mount."""
    with tempfile.TemporaryDirectory(prefix="rentparty-disk-") as folder:
        command = ["mount", "-t", "tmpfs", "-o", f"{ROOMY},mode=711", "tmpfs", folder]
        if not shutil.which("mount") or subprocess.run(command, capture_output=True).returncode:
            yield None
            return
        try:
            yield Disk(Path(folder))
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


def can_be_mounted() -> bool:
    with mounted() as disk:
        return disk is not None
