"""Results in columns, which data frame libraries take as they are."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy
    import pandas


class ColumnWithGaps(list[Any]):
    """Whole numbers and `None`. Of a plain list like this, pandas would make rounded floats."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> "numpy.ndarray[Any, Any]":
        import numpy

        return numpy.array(self[:], dtype=dtype or object)


def exact(numbers: list[Any]) -> list[Any]:
    """A column of whole numbers that no data frame will round."""
    return ColumnWithGaps(numbers) if None in numbers else numbers


class Table(dict[str, list[Any]]):
    """A list for each column. Give it to `pandas.DataFrame` or `polars.DataFrame`."""

    def to_pandas(self) -> "pandas.DataFrame":
        """A data frame whose numbers with gaps have pandas' nullable type, `Int64`."""
        import pandas

        gapped = (name for name, column in self.items() if isinstance(column, ColumnWithGaps))
        fitting = (name for name in gapped if max(filter(None, self[name]), default=0) < 2**63)
        return pandas.DataFrame(self).astype(dict.fromkeys(fitting, "Int64"))

    def __repr__(self) -> str:
        rows = len(next(iter(self.values()), ()))
        return f"<stackloop.Table of {rows:,} rows: {', '.join(self)}>"
