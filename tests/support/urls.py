from django.urls import get_resolver


def url_patterns(patterns=None, prefix="/"):
    """Every pattern of the URLconf in full, as in "/t/<uuid:table_id>/chat/"."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(entry.pattern)
        if hasattr(entry, "url_patterns"):
            yield from url_patterns(entry.url_patterns, pattern)
        else:
            yield pattern
