"""A referee's aid for the miniatures table.

Other programs may rely on the names in ``__all__``. Everything else is internal.
"""

from refcompanion.cli import main
from refcompanion.errors import BadInput

__all__ = ["BadInput", "main"]
