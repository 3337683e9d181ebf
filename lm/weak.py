"""Lets an object keep one of its own methods, as in a cache, without a reference cycle.

A model in a cycle keeps its files mapped until the next full garbage collection, which a process
that has frozen its objects, or makes few new ones, never runs.
"""

import weakref
from collections.abc import Callable
from types import MethodType
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def weakly(method: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """The bound method as a function that does not keep its object alive, nor may outlive it."""
    assert isinstance(method, MethodType)
    function, owner = method.__func__, weakref.ref(method.__self__)
    return lambda *arguments, **named: function(owner(), *arguments, **named)
