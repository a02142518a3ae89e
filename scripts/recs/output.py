"""The output folder changes as one set: all is written to a draft, and then swapped in."""

import ctypes
import fcntl
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from recs.marts import Marts, UnusableError, last_build

DRAFT = ".draft"
FULL_REPORT = "last-full-report.html"
# A file for each placement. One that the shop no longer has must not go on being served.
PER_PLACEMENT = ("carts/*.json", "products/*.json")
AT_FDCWD, EXCHANGE = -100, 2


def was_cut_short(output: Path) -> bool:
    return (output / DRAFT).exists()


@contextmanager
def drafted(marts: Marts, output: Path) -> Iterator[Path]:
    """Yields an empty folder. What is written there replaces its namesake in `output`."""
    output.mkdir(parents=True, exist_ok=True)
    draft, handle = output / DRAFT, os.open(output, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        was_simulated = last_build(output / "lists").get("is_simulated")
        if marts.build["is_simulated"] and was_simulated is False:
            raise UnusableError(
                f"{output} holds a real shop's lists, and the demo never replaces them. Pass your "
                "--vars, or give the demo a RECS_DATABASE and a RECS_OUTPUT of its own."
            )
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        try:
            yield draft
        except BaseException:
            shutil.rmtree(draft)
            raise
        if was_simulated and not marts.build["is_simulated"]:
            shutil.rmtree(output / "evaluation", ignore_errors=True)
            (output / FULL_REPORT).unlink(missing_ok=True)
        _swap_in(draft, output)
        shutil.rmtree(draft)
    finally:
        os.close(handle)


def _swap_in(draft: Path, output: Path) -> None:
    for path in _files(draft):
        with (draft / path).open("rb") as file:
            os.fsync(file.fileno())
    pairs = [(new, (output / new.name).resolve()) for new in sorted(draft.iterdir())]
    folders = [(new, old) for new, old in pairs if old.is_dir()]
    exchanged = []
    for new, old in folders:
        for path in _files(old) - _files(new) - _per_placement(old):
            (new / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(old / path, new / path, follow_symlinks=False)

    # These few calls, one after another, are all that a kill could part.
    for new, old in pairs:
        if (new, old) not in folders:
            shutil.move(new, old)
        elif _exchange(new, old):
            exchanged.append((new, old))
        else:
            _mirror(new, old, shutil.move)

    # The old folder gets the new files and its place back, so its permissions and mounts last.
    for old, new in exchanged:
        _mirror(new, old, lambda source, to: os.link(source, to, follow_symlinks=False))
        _exchange(old, new)


def _files(folder: Path) -> set[Path]:
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".part")
    return {path.relative_to(folder) for path in found}


def _per_placement(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for pattern in PER_PLACEMENT for path in folder.glob(pattern)}


def _mirror(source: Path, folder: Path, place: Callable[[Path, Path], object]) -> None:
    """Gives `folder` the files of `source`, each in one rename."""
    paths = _files(source)
    for path in paths:
        part = (folder / path).with_name(f".{path.name}.part")
        part.parent.mkdir(parents=True, exist_ok=True)
        part.unlink(missing_ok=True)
        place(source / path, part)
    for path in paths:
        (folder / path).with_name(f".{path.name}.part").replace(folder / path)
    for path in _per_placement(folder) - paths:
        (folder / path).unlink()


def _exchange(one: Path, other: Path) -> bool:
    """Swaps two folders in one step, on Linux or macOS. A network drive or a mount point cannot."""
    system, paths = ctypes.CDLL(None), (os.fsencode(one), os.fsencode(other))
    if hasattr(system, "renameat2"):
        return not system.renameat2(AT_FDCWD, paths[0], AT_FDCWD, paths[1], EXCHANGE)
    return hasattr(system, "renamex_np") and not system.renamex_np(*paths, EXCHANGE)
