"""The `kg` program."""

import atexit
import os
import sys


def main() -> None:
    """Ends without freeing libraries and models object by object, which takes over a second."""
    codes: list[int] = []
    atexit.register(_leave, codes)  # before all other handlers, so that it runs after them
    # Idle threads of the numeric libraries would spin on the cores that Neo4j and the encoder need.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    # A thread that talks to Neo4j waits this long, after each packet, for one that computes.
    sys.setswitchinterval(0.001)
    from kg.cli import app

    try:
        app.main()
    except SystemExit as ended:
        if isinstance(code := ended.code or 0, int):
            codes.append(code)
        raise


def _leave(codes: list[int]) -> None:
    if codes:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(codes[0])


if __name__ == "__main__":
    main()
