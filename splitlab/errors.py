"""The error that is the user's to fix."""


class InputError(ValueError):
    """Bad input, such as a misspelt name or a file that cannot be read. It is a kind of `ValueError`.

    Parameters
    ----------
    message : str
        One line that names the cause. Commands and pages show it as it is.

    Examples
    --------
    >>> import splitlab
    >>> try:
    ...     splitlab.GatedTestSet([[1], [2]], [0])
    ... except splitlab.InputError as error:
    ...     print(error)
    X has 2 rows but y has 1.
    """


class NotMeasurable(InputError):
    """One experiment cannot be run on this table. The message says why, and the others still work."""
