"""The fuzzer imports every module of targets, so one that is out of date stops them all."""

import pkgutil
from importlib import import_module

import pytest

import fuzz

MODULES = [each.name for each in pkgutil.iter_modules(fuzz.__path__) if each.name.startswith("fuzz_")]


@pytest.mark.filterwarnings("ignore::undercroft.FormatWarning")
@pytest.mark.parametrize("module", MODULES)
def test_each_target_accepts_its_first_sample(module):
    targets = import_module(f"fuzz.{module}").TARGETS
    assert targets
    for target in targets.values():
        target.parse(next(iter(target.samples())))
