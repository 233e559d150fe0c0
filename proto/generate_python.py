"""Writes the stubs of `boardhouse.grpc`. Run it after changing the proto.

It needs grpcio-tools and mypy-protobuf, in the versions of tests/requirements.txt.
"""

import re
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet

PROTO = Path(__file__).resolve().parent
TARGET = PROTO.parent / "python/boardhouse/grpc/_generated"
# protoc takes the Python package from the proto's. Names on the wire must keep the latter.
MODULE_PREFIX = re.compile(r"boardhouse\.v1(?= import|\.\w+_pb2)")


def generated_files() -> dict[str, str]:
    """The text of each file of the package, by name."""
    with tempfile.TemporaryDirectory() as folder:
        descriptors = Path(folder, "descriptors")
        everything = sorted(PROTO.glob("boardhouse/v1/*.proto"))
        services = [path for path in everything if path.stem.endswith("_service")]
        protoc(folder, ["python", "mypy"], everything, f"--descriptor_set_out={descriptors}")
        protoc(folder, ["grpc_python", "mypy_grpc"], services)
        files = {
            path.name: MODULE_PREFIX.sub("boardhouse.grpc._generated", path.read_text())
            for path in Path(folder, "boardhouse/v1").iterdir()
        }
        index = exports(FileDescriptorSet.FromString(descriptors.read_bytes()))
    return files | {"__init__.py": index}


def protoc(folder: str, outputs: list[str], sources: list[Path], *flags: str) -> None:
    scripts = Path(sysconfig.get_path("scripts"))
    command = [sys.executable, "-m", "grpc_tools.protoc", f"--proto_path={PROTO}", *flags]
    for output in outputs:
        command.append(f"--{output}_out={folder}")
        if output.startswith("mypy"):
            command += [f"--plugin={scripts / f'protoc-gen-{output}'}", f"--{output}_opt=quiet"]
    subprocess.run([*command, *map(str, sources)], check=True)


def exports(descriptors: FileDescriptorSet) -> str:
    """A module that gathers every message, enum, enum value and client."""
    lines = ['"""Written by proto/generate_python.py. Do not edit."""', ""]
    everything = []
    for file in descriptors.file:
        types = [message.name for message in file.message_type]
        for enum in file.enum_type:
            types += [enum.name, *(value.name for value in enum.value)]
        clients = [f"{service.name}Stub" for service in file.service]
        for suffix, names in [("pb2", types), ("pb2_grpc", clients)]:
            lines += [f"from .{Path(file.name).stem}_{suffix} import {name}" for name in names]
            everything += names
    lines += ["", "__all__ = [", *(f'    "{name}",' for name in sorted(everything)), "]", ""]
    return "\n".join(lines)


if __name__ == "__main__":
    TARGET.mkdir(exist_ok=True)
    for old in TARGET.glob("*.py*"):
        old.unlink()
    for name, text in generated_files().items():
        (TARGET / name).write_text(text)
