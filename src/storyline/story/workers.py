"""Where work can run, beyond this process."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from storyline.errors import StorylineError, import_extra

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


class Processes(Executor):
    """A process for each core, started on first use. The caller's script needs no main guard."""

    def submit(
        self, fn: Callable[Arguments, Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Value]:
        from loky import get_reusable_executor

        future: Future[Value] = get_reusable_executor().submit(fn, *args, **kwargs)
        return future


@contextmanager
def dask_executor(address: str) -> Iterator[Executor]:
    distributed = import_extra("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise StorylineError(f"No Dask scheduler answers at {address}.") from error
    with client:
        yield client.get_executor(pure=False)
