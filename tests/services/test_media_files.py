import subprocess
import sys
from pathlib import Path

import pytest

from gpucards.domain.errors import BadInput
from gpucards.services import media


def test_equal_files_get_one_name(tmp_path):
    for name in ("a.PNG", "b.png"):
        (tmp_path / name).write_bytes(b"picture")
    assert media.read(tmp_path / "a.PNG") == media.read(tmp_path / "b.png")


def test_a_missing_or_oversized_file_is_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(media, "MAX_MEDIA_BYTES", 3)
    with pytest.raises(BadInput, match=r"Cannot read rack\.png"):
        media.read(tmp_path / "rack.png")
    (tmp_path / "rack.png").write_bytes(b"four")
    with pytest.raises(BadInput, match=r"rack\.png is larger"):
        media.read(tmp_path / "rack.png")


def test_a_file_made_for_a_player_goes_when_the_program_ends():
    code = "from gpucards.services.media import as_file; print(as_file('fan.mp3', b'hum'))"
    file = Path(subprocess.check_output([sys.executable, "-c", code], text=True).strip())
    assert file.name == "fan.mp3"
    assert not file.parent.exists()
