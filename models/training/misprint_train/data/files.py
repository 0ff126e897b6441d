import lzma
import zlib
from pathlib import Path

from ..errors import InputError


def read_lines(path: Path) -> list[str]:
    """The lines of a UTF-8 file, which may be xz-compressed."""
    try:
        with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8-sig") as file:
            return [line.rstrip("\n") for line in file]
    except (OSError, EOFError, UnicodeError, lzma.LZMAError) as error:
        raise InputError(f"cannot read {path}: {error}") from error


def find_files(folder: Path, pattern: str) -> list[Path]:
    return sorted([*folder.glob(pattern), *folder.glob(f"{pattern}.xz")])


def is_held_out(name: str) -> bool:
    """Whether a text is among the twentieth that is set aside for development. That is the same in every run."""
    return zlib.crc32(name.encode()) % 20 == 0
