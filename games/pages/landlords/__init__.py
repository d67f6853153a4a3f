"""Landlords' part of the table's page."""

from games.pages.base import GamePage, Region
from games.pages.landlords import bargains, closeups, decisions, since, street
from games.pages.landlords.doubts import doubt
from games.pages.landlords.guide import LANDLORDS_GUIDE
from games.pages.landlords.pace import PACE
from games.pages.landlords.thumbnail import thumbnail

LANDLORDS_PAGE = GamePage(
    stylesheets=["landlords/cards.css", "landlords/table.css"],
    stage=street.stage,
    regions=[
        Region("latest", street.latest),
        Region("goal", street.goal),
        Region("motion", street.on_the_table),
        Region("policies", street.policies),
        Region("hand", street.hand, public=False),
        Region("lots", street.lots, public=False),
        Region("street", street.street),
    ],
    tools=lambda context: context.render("landlords/tools"),
    decision=decisions.decision,
    sheets={
        "card": closeups.card_sheet,
        "issue": closeups.issue_sheet,
        "property": closeups.property_sheet,
        "player": closeups.player_sheet,
        "policies": closeups.policies_sheet,
        "council": decisions.council_sheet,
        "deals": bargains.deals_sheet,
        "draft": bargains.draft_sheet,
        "review": bargains.review_sheet,
        "offer": bargains.offer_sheet,
    },
    public_sheets=["property", "policies", "council", "issue"],
    readers={"bid": decisions.read_bid, "lobby": decisions.read_lobby, "seal": decisions.read_seal},
    guide=LANDLORDS_GUIDE,
    pace=PACE,
    digest=since.DIGEST,
    doubt=doubt,
    progress=street.progress,
    thumbnail=thumbnail,
    chip=street.chip,
)
