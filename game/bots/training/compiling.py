"""Compiles training's inner loops, and lets them call the code that serves moves."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from game.bots.cards import packed, play_count, situation
from game.bots.neural import features

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(fastmath=True, error_model="numpy")(function))


def inner(function: Function) -> Function:
    """For what only compiled code calls: it needs no wrapper, so it compiles sooner."""
    return cast(Function, register_jitable(fastmath=True, error_model="numpy")(function))


def innermost(function: Function) -> Function:
    """For what allocates nothing, and so need not count references to its arrays."""
    return cast(
        Function, register_jitable(fastmath=True, error_model="numpy", _nrt=False)(function)
    )


for _module in (packed, play_count, situation, features):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            inner(_function)
