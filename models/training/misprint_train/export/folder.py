"""A model folder: files, and a manifest that gives their roles. docs/model-folders.md describes the format."""

import hashlib
import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

import safetensors.numpy

from ..errors import InputError
from ..lexicon.lexicon import Lexicon

FORMAT = 2
MANIFEST = "manifest.json"


def _described(content: bytes) -> dict[str, Any]:
    return {"bytes": len(content), "sha256": hashlib.sha256(content).hexdigest()}


class ModelFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.manifest: dict[str, Any] = json.loads((path / MANIFEST).read_text("utf-8-sig"))
            version = self.manifest["format"]
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path} has no readable {MANIFEST}: {error}") from error
        if version not in range(1, FORMAT + 1):
            raise InputError(f"{path} is in model format {version}, and this version reads formats 1 to {FORMAT}")

    def role(self, name: str) -> dict[str, Any]:
        if name not in self.manifest["roles"]:
            raise InputError(f"{self.path} holds no {name} model")
        role: dict[str, Any] = self.manifest["roles"][name]
        return role

    def expect(self, role: str, names: Collection[str]) -> None:
        if (name := self.role(role)["name"]) not in names:
            raise InputError(f"the {role} model in {self.path} is {name}, and {' or '.join(names)} is needed")

    def read(self, name: str) -> bytes:
        content = (self.path / name).read_bytes() if (self.path / name).is_file() else b""
        if _described(content) != self.manifest["files"][name]:
            raise InputError(f"{self.path / name} is missing or damaged")
        return content

    def weights(self, role: str) -> list[bytes]:
        return [self.read(name) for name in self.role(role)["weights"]]

    def lexicon(self, role: str) -> Lexicon:
        return Lexicon(safetensors.numpy.load(self.read(self.role(role)["lexicon"])))


def write_folder(path: Path, files: dict[str, bytes], roles: dict[str, dict[str, Any]]) -> list[str]:
    """Adds roles to a folder. Its other roles stay, but for those that need a file that now changes: it names them.

    A role needs all of `files`, unless it lists its own.
    """
    described = {name: _described(content) for name, content in files.items()}
    roles = {name: {**role, "files": sorted(role.get("files", files))} for name, role in roles.items()}
    earlier = ModelFolder(path).manifest if (path / MANIFEST).exists() else {"roles": {}}
    for name, role in earlier["roles"].items():
        needed = {file: earlier["files"][file] for file in role["files"]}
        if name not in roles and all(described.get(file, old) == old for file, old in needed.items()):
            roles[name], described = role, needed | described
    manifest = {"format": FORMAT, "roles": dict(sorted(roles.items())), "files": dict(sorted(described.items()))}
    contents = {**files, MANIFEST: (json.dumps(manifest, indent=2) + "\n").encode()}
    for name, content in contents.items():
        (path / f"{name}.partial").write_bytes(content)
    for name in contents:
        (path / f"{name}.partial").replace(path / name)
    return [name for name in earlier["roles"] if name not in roles]
