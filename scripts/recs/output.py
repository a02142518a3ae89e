"""The output folder changes as one set: all is written to a draft, and then swapped in."""

import ctypes
import fcntl
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from recs.arguments import locations, run
from recs.marts import Marts, UnusableError, last_build, open_marts

DRAFT = ".draft"
FULL_REPORT = "last-full-report.html"
# A file for each placement. One that the shop no longer has must not go on being served.
PER_PLACEMENT = ("carts/*.json", "products/*.json")
FOLDERS = ("lists", "evaluation")
AT_FDCWD, EXCHANGE = -100, 2


def was_cut_short(output: Path) -> bool:
    return (output / DRAFT).exists()


@contextmanager
def drafted(marts: Marts, output: Path) -> Iterator[Path]:
    """Yields an empty folder. What is written there replaces its namesake in `output`."""
    output.mkdir(parents=True, exist_ok=True)
    draft, handle = output / DRAFT / "next", os.open(output, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        was_simulated = last_build(output / "lists").get("is_simulated")
        if marts.build["is_simulated"] and was_simulated is False:
            raise UnusableError(
                f"{output} holds a real shop's lists, and the demo never replaces them. Pass your "
                "--vars, or give the demo a RECS_DATABASE and a RECS_OUTPUT of its own."
            )
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        # A folder that its owner has closed to others must not be readable as a draft.
        for name in FOLDERS:
            if (output / name).is_dir():
                (draft / name).mkdir()
                shutil.copymode(output / name, draft / name)
        try:
            yield draft
        except BaseException:
            shutil.rmtree(draft.parent)
            raise
        if was_simulated and not marts.build["is_simulated"]:
            shutil.rmtree(output / "evaluation", ignore_errors=True)
            (output / FULL_REPORT).unlink(missing_ok=True)
        _swap_in(draft, output.resolve())
        shutil.rmtree(draft.parent)
    finally:
        os.close(handle)


def write_from_last_build(
    write: Callable[[Marts, Path, Path], str], purpose: str | None, argv: Sequence[str] | None
) -> int:
    """Runs `write` as a command, giving it the tables, the output folder and its draft."""
    places = locations(purpose, argv)

    def work() -> str:
        marts = open_marts(places.database, places.schema)
        with marts.connection, drafted(marts, places.output) as draft:
            return write(marts, places.output, draft)

    return run(work, places)


def _swap_in(draft: Path, output: Path) -> None:
    """In one step where the whole folder can be exchanged, and else a subfolder at a time."""
    for path in _files(draft):
        with (draft / path).open("rb") as file:
            os.fsync(file.fileno())
    is_ours = all(
        not path.is_symlink() and (path.is_file() or path.name in (*FOLDERS, DRAFT))
        for path in output.iterdir()
    )
    beside = output.with_name(f".{output.name}{DRAFT}")
    shutil.rmtree(beside, ignore_errors=True)
    if is_ours and _succeeds(os.rename, draft, beside):
        _replace_folder(beside, output)
        shutil.rmtree(beside)
        return
    for new in sorted({draft / path.parts[0] for path in _files(draft)}):
        old = (output / new.name).resolve()
        (_replace_folder if old.is_dir() else shutil.move)(new, old)


def _replace_folder(new: Path, old: Path) -> None:
    """`new` stands in while `old` gets its files. So the folder itself stays, with its permissions,
    its mounts and the user's own files."""
    written, present = _files(new), _files(old)
    # `recs report` writes no lists, and leaves them all.
    has_lists = any(path.name == "recommendations.csv" for path in written)
    gone = {path for path in present - written if has_lists and any(map(path.match, PER_PLACEMENT))}
    shutil.copymode(old, new)
    is_ready = all(_succeeds(_link, old / path, new / path) for path in present - written - gone)
    is_exchanged = is_ready and _exchange(new, old)
    source, folder = (old, new) if is_exchanged else (new, old)
    parts = {path: (folder / path).with_name(f".{path.name}.part") for path in written}
    for path, part in parts.items():
        part.unlink(missing_ok=True)
        if not _succeeds(_link, source / path, part):
            shutil.copy(source / path, part)
    for path, part in parts.items():
        part.replace(folder / path)
    for path in gone:
        (folder / path).unlink()
    if is_exchanged:
        _exchange(new, old)


def _files(folder: Path) -> set[Path]:
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in found if path.suffix != ".part" and path.parts[0] != DRAFT}


def _link(source: Path, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    os.link(source, path, follow_symlinks=False)


def _succeeds(step: Callable[[Path, Path], None], source: Path, path: Path) -> bool:
    try:
        step(source, path)
    except OSError:
        return False
    return True


def _exchange(one: Path, other: Path) -> bool:
    """Swaps two folders in one step, on Linux or macOS. A network drive or a mount point cannot."""
    system, paths = ctypes.CDLL(None), (os.fsencode(one), os.fsencode(other))
    if hasattr(system, "renameat2"):
        return not system.renameat2(AT_FDCWD, paths[0], AT_FDCWD, paths[1], EXCHANGE)
    return hasattr(system, "renamex_np") and not system.renamex_np(*paths, EXCHANGE)
