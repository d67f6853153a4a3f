"""The pace benchmark's chart. It has its own background, so it reads on light and dark pages."""

from collections.abc import Mapping

WIDTH, LEFT, RIGHT, TOP, ROW = 640, 140, 100, 76, 44
INK, SOFT, BAR, PAPER = "#2e2219", "#6b5a4a", "#e08a6c", "#fff8ec"


def chart(plans: Mapping[str, Mapping[str, float]]) -> str:
    height = TOP + ROW * len(plans) + 26
    scale = (WIDTH - LEFT - RIGHT) / max(figures["p90_days"] for figures in plans.values())
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img" '
        f'font-family="system-ui, sans-serif" font-size="15" fill="{INK}">',
        "<title>Days to finish a Quick game, by plan</title>",
        f'<rect width="{WIDTH}" height="{height}" rx="14" fill="{PAPER}"/>',
        '<text x="20" y="32" font-size="19" font-weight="700">Days to finish a Quick game</text>',
        f'<text x="20" y="54" fill="{SOFT}">Four players who each look in twice a day</text>',
        f'<text x="{LEFT}" y="{height - 14}" font-size="13" fill="{SOFT}">'
        "Bars are medians. Lines span the middle 80% of games.</text>",
    ]
    for row, (title, figures) in enumerate(plans.items()):
        y = TOP + ROW * row + 14
        low, median, high = (
            round(figures[key] * scale) for key in ("p10_days", "median_days", "p90_days")
        )
        parts += [
            f'<text x="20" y="{y + 5}">{title}</text>',
            f'<rect x="{LEFT}" y="{y - 14}" width="{median}" height="28" rx="4" fill="{BAR}"/>',
            f'<path d="M{LEFT + low} {y - 5}v10m0-5H{LEFT + high}m0-5v10" stroke="{INK}"/>',
            f'<text x="{LEFT + high + 10}" y="{y + 5}" font-weight="700">'
            f"{figures['median_days']} days</text>",
        ]
    return "\n".join([*parts, "</svg>\n"])
