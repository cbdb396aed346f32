"""An operation on paper. Sealed orders, recaps and the report are the common ones."""

from refcompanion.handouts.operation.calendar import CALENDAR
from refcompanion.handouts.operation.fleets import FLEETS
from refcompanion.handouts.operation.purchase import PURCHASE
from refcompanion.handouts.operation.rulings import operation_rulings

HANDOUTS = (FLEETS, PURCHASE, CALENDAR)
ADDITIONS = {"reference": operation_rulings}
