"""The one module that needs matplotlib to load."""

from io import BytesIO

from matplotlib.figure import Figure


class Plot(Figure):
    """A figure that shows in a notebook without pyplot or `%matplotlib`."""

    def _repr_png_(self) -> bytes:
        file = BytesIO()
        self.savefig(file, format="png")
        return file.getvalue()
