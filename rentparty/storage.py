from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Hashed, compressed files, whose names follow through JavaScript's `import` too."""

    support_js_module_import_aggregation = True
