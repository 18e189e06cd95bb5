"""Gymnasium's record of how an environment was made."""

import os
import warnings
from dataclasses import replace
from enum import Enum
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from msgspec import to_builtins

from undercroft.model.hero import Hero, hero_from_keys
from undercroft.model.options import MOST_ITEMS


class StorableSpec:
    """The attribute `spec`, in which ranges, arrays, paths and the like become what `to_json` can write."""

    def __get__(self, owner: object, _: type | None = None) -> Any:
        return None if owner is None else vars(owner).get("spec")

    def __set__(self, owner: object, spec: EnvSpec | None) -> None:
        if spec is not None:
            spec = _storable(spec)
            _check_limits(spec)
        vars(owner)["spec"] = spec


class RegisteredSpec(EnvSpec):
    """Gymnasium's own vectors have no `StorableSpec`, but their spec is a copy of the registered one."""

    def to_json(self) -> str:
        return EnvSpec.to_json(_storable(self))

    def __eq__(self, other: object) -> bool:
        """A dataclass would differ from any spec of another class."""
        return isinstance(other, EnvSpec) and vars(self) == vars(other)


def register(name: str, entry_point: str, **fields: Any) -> None:
    gymnasium.registry[name] = RegisteredSpec(name, entry_point, **fields)


def as_before_storing(options: dict[str, Any]) -> dict[str, Any]:
    """An environment's options, in which a hero may be the dict that a spec made of him."""
    hero = options.get("hero")
    return options | {"hero": hero_from_keys(hero)} if isinstance(hero, dict) else options


def _storable(spec: EnvSpec) -> EnvSpec:
    return replace(spec, kwargs=_plain(_with_seeds_counted(spec.kwargs)))


def _with_seeds_counted(options: dict[str, Any]) -> dict[str, Any]:
    """A run of seeds that is too long to list is the same levels as its start and its length."""
    seeds = options.get("seeds")
    if isinstance(seeds, range) and seeds.step == 1 and seeds[MOST_ITEMS:]:
        return options | {"seeds": None, "start_level": seeds.start, "num_levels": seeds.stop - seeds.start}
    return options


def _plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Hero):
        return to_builtins(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, range) and not value[MOST_ITEMS:]:
        return list(value)
    if isinstance(value, set | frozenset):
        return list(map(_plain, value))
    if type(value) in (list, tuple):
        return type(value)(map(_plain, value))
    if type(value) is dict:
        return {name: _plain(each) for name, each in value.items()}
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _check_limits(spec: EnvSpec) -> None:
    """An environment is not told of the TimeLimit that is put round it, and cannot lift it."""
    registered, asked = gymnasium.registry.get(spec.id), spec.kwargs.get("max_steps")
    usual = registered and registered.max_episode_steps
    if usual and asked and asked > spec.kwargs.get("max_episode_steps", usual) > 0:
        warnings.warn(
            f"{spec.id} also ends an episode at max_episode_steps, which is {usual:,} unless it is given. "
            f"Pass max_episode_steps={asked} in place of max_steps.",
            stacklevel=4,
        )
