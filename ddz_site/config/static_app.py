from django.contrib.staticfiles.apps import StaticFilesConfig


class StaticFiles(StaticFilesConfig):
    # Builds of htmx that no page loads. Their comments hold imports of files that do not exist.
    ignore_patterns = [*StaticFilesConfig.ignore_patterns, "h*-2.js", "h*-4.js", "h*-4.min.js"]
