"""`RemoteBatch` over loopback beside `Batch`, with 1,024 games on one thread and `copy=False`.

Each step waits for its reply.
"""

import subprocess
import sys
import tempfile

from racing import make_batch, race, stepping

from boardhouse.grpc import RemoteBatch


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "boardhouse", "serve", "--listen=127.0.0.1:0"]
        command += [f"--database={folder}/games.db", "--log-level=warn"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                address = server.stdout.readline().split()[-1]
                for variant in ("chess", "kalah"):
                    with RemoteBatch(address, variant, 1024, seed=0, copy=False) as remote:
                        local = stepping(make_batch(variant))
                        race(f"RemoteBatch / Batch, {variant}", stepping(remote), local)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
