import os

from django.templatetags.static import static

from ddz_site.serving import static_files


def test_a_name_follows_the_content_and_that_of_imports_but_not_the_date(settings, tmp_path):
    (sources := tmp_path / "sources").mkdir()
    (sources / "main.js").write_text('import "./part.js";\n')
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [sources], tmp_path / "collected"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STORAGES = {"staticfiles": {"BACKEND": "ddz_site.serving.static_files.Storage"}}
    names = []
    for content, written_s in [("one", 2000), ("one", 3000), ("a downgrade", 1000)]:
        (sources / "part.js").write_text(content)
        os.utime(sources / "part.js", (written_s, written_s))
        static_files.collect()
        names.append(static("main.js"))
    assert names[0] == names[1] != names[2]
