from refcompanion.ui.lake_campaign.lake_pane import LakePane
from refcompanion.ui.lake_campaign.records import (
    HomeportsPane,
    ShipsPane,
    TutorialPane,
    ValuesPane,
)
from refcompanion.ui.lake_campaign.tally import TallyPane

PANES = (LakePane, TallyPane, HomeportsPane, ShipsPane, ValuesPane, TutorialPane)
