"""The pictures that `make screenshots` takes."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from benchmarks.support.sample_game import SampleGame, is_busy, may
from games.table.engine import TableEngine
from tests.pages.inspection import arrive
from tests.support.browser import launch, sign_in

ROOT = Path(__file__).parents[2]
PHONE, LAPTOP, INVITE = (360, 640), (1280, 720), (1200, 630)
# As for a player who has read the tips and the last envelopes, and put away "Since you left".
_SEASONED = """Storage.prototype.getItem = (key) =>
  key.startsWith("revealed:") ? document.querySelector("[data-reveal]").id
  : key.startsWith("tip:") || null;
addEventListener("load", () => document.querySelector(".since")?.removeAttribute("open"))"""
_PHONES = """<style>
  body { display: flex; gap: 22px; margin: 0; padding: 22px; background: #f3e6cb; }
  img { width: 360px; border: 7px solid #3a2a22; border-radius: 26px; }
</style>"""
_INVITE = """<style>
  @font-face { font-family: Fraunces; src: url(%s); }
  body { margin: 0; background: url(%s) center / cover; height: 630px; }
  p { position: absolute; bottom: 14px; left: 50%%; display: flex; align-items: center; gap: 24px;
    margin: 0; padding: 18px 40px 18px 22px; translate: -50%%; border: 5px solid #3a2a22;
    border-radius: 38px; background: #fffcf4; color: #3a2a22; font: 84px Fraunces;
    white-space: nowrap; }
</style><p><img src="%s" width="104">Rent Party</p>"""


def shoot(url: str) -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)

        def photo(
            game: SampleGame,
            seat: int,
            query: str = "",
            size: tuple[int, int] = PHONE,
            **options: Any,
        ) -> bytes:
            with browser.new_context(
                viewport={"width": size[0], "height": size[1]},
                device_scale_factor=2 if size == PHONE else 1,
                reduced_motion="reduce",
                **options,
            ) as context:
                sign_in(context, game.people[seat], url)
                page = context.new_page()
                page.add_init_script(_SEASONED)
                arrive(page, url + game.url + query)
                page.wait_for_load_state("networkidle")
                return bytes(page.screenshot())

        game = SampleGame(6, preset="party")
        seat = game.play_until(lambda engine: engine.game.market and engine.game.round > 3)
        market = photo(game, seat, "#lots")
        envelopes = photo(game, game.play_until(_has_closed), "?sheet=prices", color_scheme="dark")
        seat = game.play_until(lambda engine: engine.game.round > 11 and is_busy(engine))
        town, table = photo(game, seat), photo(game, seat, size=LAPTOP)
        winner = photo(game, game.play_until(lambda engine: engine.over))

        cards = SampleGame(4, game="landlords")
        seat = cards.play_until(lambda engine: engine.game.round > 3 and may(engine, "turn_over"))
        landlords = photo(cards, seat, size=LAPTOP)

        phones = "".join(f'<img src="{_inline(it)}">' for it in (town, market, envelopes, winner))
        _save(_compose(browser, _PHONES + phones, (1606, 698)), "docs/screenshots/hero.png")
        _save(table, "docs/screenshots/table.png")
        _save(landlords, "docs/screenshots/landlords.png")
        _save(_compose(browser, _invite(), INVITE), "static/art/invite.png")


def _has_closed(engine: TableEngine) -> bool:
    return not engine.game.market


def _invite() -> str:
    static = ROOT / "static"
    font = _inline(next(static.glob("vendor/fraunces/*.woff2")).read_bytes(), "font/woff2")
    art = [(static / "art" / f"{name}.svg").read_bytes() for name in ("town", "logo")]
    return _INVITE % (font, *(_inline(drawing, "image/svg+xml") for drawing in art))


def _inline(data: bytes, kind: str = "image/png") -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def _compose(browser: Browser, html: str, size: tuple[int, int]) -> bytes:
    with browser.new_page(viewport={"width": size[0], "height": size[1]}) as page:
        page.set_content(html)
        page.evaluate("document.fonts.ready")
        return page.screenshot()


def _save(picture: bytes, name: str) -> None:
    """In 256 colors, which flat art can spare for a quarter of the size."""
    file = ROOT / name
    file.parent.mkdir(exist_ok=True)
    image = Image.open(BytesIO(picture)).convert("RGB")
    image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=8).save(file, optimize=True)
    print(f"{name}: {file.stat().st_size // 1000} kB")
