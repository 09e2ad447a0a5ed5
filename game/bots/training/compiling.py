"""Compiles training's inner loops, and lets them call the code that serves moves."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from game.bots.cards import packed, play_count, situation
from game.bots.neural import features

Function = TypeVar("Function", bound=Callable[..., Any])
_OPTIONS = {"fastmath": True, "error_model": "numpy"}


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(**_OPTIONS)(function))


def inner(function: Function) -> Function:
    """Compiles what only compiled code calls. It needs no wrapper, so it compiles sooner."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def innermost(function: Function) -> Function:
    """Compiles what allocates nothing, and so need not count references to its arrays."""
    return cast(Function, register_jitable(**_OPTIONS, _nrt=False)(function))


for _module in (packed, play_count, situation, features):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            inner(_function)
