"""Rent Party's part of the table's page."""

from games.pages.base import GamePage, Region, confirming
from games.pages.rent_party import board, decisions, deeds, since, standings, town, trades
from games.pages.rent_party.doubts import doubt
from games.pages.rent_party.guide import RENT_PARTY_GUIDE
from games.pages.rent_party.highlights import highlights
from games.pages.rent_party.market import lots, meanwhile, prices, reveal
from games.pages.rent_party.orders_form import RentPartyOrdersForm
from games.pages.rent_party.outlook import PACE
from games.pages.rent_party.quotes import quote_sheet
from games.pages.rent_party.spaces import PLACES
from games.pages.rent_party.thumbnail import thumbnail

RENT_PARTY_PAGE = GamePage(
    stylesheets=["rent_party/board.css", "rent_party/deeds.css", "rent_party/market.css"],
    scripts=["rent_party/prices.js", "rent_party/reveal.js"],
    stage=board.stage,
    regions=[
        Region("marks", town.marks),
        Region("ahead", town.ahead, public=False),
        Region("pieces", board.pieces),
        Region("middle", board.middle),
        Region("reveal", reveal.dialog, public=False),
    ],
    tools=board.tools,
    decision=decisions.decision,
    sheets={
        "space": deeds.space_sheet,
        "deeds": deeds.holdings_sheet,
        "board": deeds.board_sheet,
        "sell_hotel": deeds.shortage_sheet,
        "estate": decisions.estate_sheet,
        "bankrupt": confirming("bankrupt", "rent_party/sheets/bankrupt"),
        "trade": trades.partners_sheet,
        "draft": trades.draft_sheet,
        "review": trades.review_sheet,
        "quote": quote_sheet,
        "offer": trades.offer_sheet,
        "lots": lots.sheet,
        "prices": reveal.sheet,
        "meanwhile": meanwhile.sheet,
    },
    doubt=doubt,
    public_sheets=["space", "board", "estate", "bankrupt", "lots", "prices"],
    places=PLACES,
    readers={
        "bid": decisions.read_bid,
        "offer": trades.read_offer,
        "market": decisions.read_market,
    },
    after_answer=reveal.after_answer,
    preview=prices.quotes,
    read_order_changes=meanwhile.read_changes,
    progress=standings.progress,
    thumbnail=thumbnail,
    chip=standings.chip,
    highlights=highlights,
    digest=since.DIGEST,
    guide=RENT_PARTY_GUIDE,
    pace=PACE,
    orders_form=RentPartyOrdersForm,
)
