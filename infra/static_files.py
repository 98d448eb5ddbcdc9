"""How static files are collected."""

from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticFilesStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed and compressed, with the imports between ES modules rewritten to match."""

    support_js_module_import_aggregation = True
    # A pass may settle only one more level of imports. Those in JSDoc types count too.
    max_post_process_passes = 20
