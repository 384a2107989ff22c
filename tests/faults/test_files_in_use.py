"""Windows refuses to replace a file that another program has open. `tests/windows` shows that under Wine."""

import itertools
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from spellbridge.files import atomic


@pytest.mark.parametrize(("refusals", "content"), [(3, "new"), (1000, "old")])
def test_a_file_in_use_is_waited_for_but_not_for_ever(tmp_path, monkeypatch, refusals, content):
    attempts, ticks, replace = itertools.count(), itertools.count(step=0.1), Path.replace

    def replace_when_free(draft, target):
        if next(attempts) < refusals:
            raise PermissionError
        return replace(draft, target)

    monkeypatch.setattr(atomic, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(atomic, "time", SimpleNamespace(monotonic=lambda: next(ticks), sleep=lambda _: None))
    monkeypatch.setattr(Path, "replace", replace_when_free)
    (file := tmp_path / "file").write_text("old")
    with pytest.raises(PermissionError) if content == "old" else nullcontext(), atomic.replacing(file) as draft:
        draft.write_text("new")
    assert [each.read_text() for each in tmp_path.iterdir()] == [content]
