"""Faults to plant in the checker, the compiler and the narrator, to show that generated games can fail."""

import importlib
import inspect
from contextlib import contextmanager
from pathlib import Path
from types import CodeType

import yaml

FAULTS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))


def _code_named(code, qualified_name):
    for inner in (constant for constant in code.co_consts if isinstance(constant, CodeType)):
        if found := inner if inner.co_qualname == qualified_name else _code_named(inner, qualified_name):
            return found
    return None


def faulty(fault):
    """The function, and its code with the fault in it."""
    place, old, new = FAULTS[fault]
    home, name = place.split(":")
    function = module = importlib.import_module(f"turnout.core.{home}")
    for part in name.split("."):
        function = getattr(function, part)
    sound = inspect.getsource(function)
    assert old in sound, f"{place} no longer has {old!r}"
    source = inspect.getsource(module).replace(sound, sound.replace(old, new, 1))
    return function, _code_named(compile(source, module.__file__, "exec"), name)


@contextmanager
def planted(fault):
    function, code = faulty(fault)
    sound, function.__code__ = function.__code__, code
    try:
        yield
    finally:
        function.__code__ = sound
