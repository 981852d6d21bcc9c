"""A small disk that can really be full: a tmpfs that only this process and its children see."""

import shutil
import subprocess

# No root is needed, and inside nobody is root, as whom PostgreSQL would refuse to run.
PRIVATELY = ["unshare", "--map-user=nobody", "--map-group=65534", "--keep-caps", "--mount"]
SIZE = "size=1g"


class Disk:
    """For a process that was started with `PRIVATELY`."""

    def __init__(self, folder):
        self.folder = folder

    def __enter__(self):
        self.folder.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", SIZE, "faults", self.folder], check=True)
        return self

    def __exit__(self, *error):
        subprocess.run(["umount", "--lazy", self.folder], check=True)

    def fill(self):
        """Shrink it to what it holds, so that any write that needs space gets ENOSPC."""
        for _attempt in range(100):  # the kernel refuses if it has grown meanwhile
            if not (usage := shutil.disk_usage(self.folder)).free:
                return
            refusal = self._resize(f"size={usage.used}").stderr
        raise OSError(f"the scratch disk could not be filled: {refusal}")

    def free(self):
        self._resize(SIZE).check_returncode()

    def _resize(self, size):
        options = ["--options-mode", "ignore", "-o", f"remount,{size}"]
        return subprocess.run(["mount", *options, self.folder], capture_output=True, text=True)
