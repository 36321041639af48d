import builtins

import pytest

from gpucards.ui.binding import compiling_once


def run_embedded(cache, source):
    names = {}
    with compiling_once(cache):
        exec(compile(source, "shibokensupport/sample.py", "exec"), names)
    return names["value"]


def test_an_embedded_module_is_compiled_at_the_first_launch_only(tmp_path, monkeypatch):
    cache, compiled, plain = tmp_path / "cache" / "code", [], compile
    with monkeypatch.context() as patched:
        patched.setattr(builtins, "compile", lambda *what: compiled.append(what) or plain(*what))
        values = [run_embedded(cache, b"value = 1") for _ in range(2)]
    assert (values, len(compiled)) == ([1, 1], 1)


def test_a_new_version_of_the_module_replaces_the_kept_one(tmp_path):
    assert run_embedded(tmp_path / "code", b"value = 1") == 1
    assert run_embedded(tmp_path / "code", b"value = 2") == 2


@pytest.mark.parametrize("damage", [lambda code: code[:20], lambda _: b"", lambda _: b"N"])
def test_a_damaged_cache_is_written_anew(tmp_path, damage):
    cache = tmp_path / "code"
    run_embedded(cache, b"value = 1")
    cache.write_bytes(damaged := damage(cache.read_bytes()))
    assert run_embedded(cache, b"value = 1") == 1
    assert cache.read_bytes() != damaged


def test_a_cache_that_cannot_be_written_does_not_stop_the_launch(tmp_path):
    (tmp_path / "file").touch()
    assert run_embedded(tmp_path / "file" / "code", b"value = 1") == 1


def test_other_code_is_not_kept_and_compile_is_put_back(tmp_path):
    plain = compile
    with compiling_once(tmp_path / "code"):
        compile("1", "<string>", "eval")
    assert builtins.compile is plain
    assert not (tmp_path / "code").exists()
