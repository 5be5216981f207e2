"""The errors that kg raises on purpose. Each message is a sentence that says what to do."""


class KgError(Exception):
    """Something that the user can understand and mend."""


class InputError(KgError):
    """A file or an argument cannot be used."""


class NotFoundError(KgError):
    """No paper, concept or query goes by that name."""


class ServerError(KgError):
    """Neo4j cannot be installed, started, reached or used."""


class DatabaseDownError(ServerError):
    """Neo4j runs, but has shut its database after a failure such as a full disk."""


class NotReadyError(KgError):
    """The output of a stage is needed, and the stage has not run or did not finish."""


class NothingToDoError(KgError):
    """The graph lacks what a stage works from. `kg run` goes on to the next stage."""


class AmbiguousError(NotFoundError):
    """A name fits several things."""
