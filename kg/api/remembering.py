"""Gives the same answer to the same question at once, until the store changes."""

import logging
import pickle
import sys
from collections.abc import Callable
from functools import wraps
from inspect import signature
from logging.handlers import BufferingHandler
from threading import get_ident
from typing import Any, TypeVar, cast

from kg.filters import PaperFilter

F = TypeVar("F", bound=Callable[..., Any])
_MOST_BYTES = 100_000_000
_PLAIN = str | int | float | PaperFilter | None  # a path, a list or a frame may hold something else


def remembered(function: F) -> F:
    """Keep the answers and messages of a function that only reads the workspace it is given."""

    @wraps(function)
    def call(workspace: Any, *arguments: Any, **options: Any) -> Any:
        writes = signature(function).bind(workspace, *arguments, **options).arguments.get("output")
        if writes or not all(isinstance(each, _PLAIN) for each in (*arguments, *options.values())):
            return function(workspace, *arguments, **options)
        answers, key = workspace.revision().answers, (function, repr((arguments, options)))
        if known := answers.get(key):
            for message in known[1]:
                logging.getLogger(message.name).handle(message)
            return pickle.loads(known[0])  # a copy, which the caller may change
        log, messages, thread = logging.getLogger("kg"), BufferingHandler(sys.maxsize), get_ident()
        messages.addFilter(lambda message: message.thread == thread)
        # Python prints warnings by itself only while no logger has a handler.
        handlers: list[Any] = [messages] if log.hasHandlers() else [messages, logging.lastResort]
        log.handlers = [*log.handlers, *filter(None, handlers)]
        try:
            packed = pickle.dumps(answer := function(workspace, *arguments, **options))
        finally:
            log.handlers = [each for each in log.handlers if each not in handlers]
        if len(packed) + sum(len(each[0]) for each in [*answers.values()]) > _MOST_BYTES:
            answers.clear()
        if len(packed) <= _MOST_BYTES:
            answers[key] = packed, messages.buffer
        return answer

    return cast(F, call)
