class Failure(Exception):
    """Its message goes to the client's standard error as it is."""

    exit_status = 1


class BadSnapshot(Failure):
    exit_status = 3
