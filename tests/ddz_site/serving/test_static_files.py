import os
import re

import pytest
from django.templatetags.static import static

from ddz_site.serving import joining, static_files
from tests.support.site import ROOT


@pytest.mark.parametrize("name", ["replay.js", "site.js"], ids=["apart", "joined"])
def test_a_name_follows_the_content_and_that_of_imports_but_not_the_date(settings, tmp_path, name):
    (sources := tmp_path / "sources" / "js").mkdir(parents=True)
    (sources / name).write_text('import "./part.js";\n')
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [sources.parent], tmp_path / "collected"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STORAGES = {"staticfiles": {"BACKEND": "ddz_site.serving.static_files.Storage"}}
    names = []
    for content, written_s in [("one", 2000), ("one", 3000), ("a downgrade", 1000)]:
        (sources / "part.js").write_text(content)
        os.utime(sources / "part.js", (written_s, written_s))
        static_files.collect()
        names.append(static(f"js/{name}"))
    assert names[0] == names[1] != names[2]


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("export default 1;", "part.js cannot be joined: export default"),
        ('import all from "./other.js";', "part.js cannot be joined: import all"),
        ('import { one as two } from "./other.js";', "renames an import"),
        ('import "./other.js";\nexport let one;', "part.js and other.js both export one"),
    ],
)
def test_a_module_that_joining_would_change_is_refused(part, cause):
    files = {"main.js": 'import "./part.js";', "part.js": part, "other.js": "export const one = 1;"}
    with pytest.raises(ValueError, match=cause):
        joining.join("main.js", files.get)


def test_no_template_loads_a_second_copy_of_a_table_module():
    templates = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    assert set(re.findall(r"js/table/[\w-]+\.js", templates)) == {
        name for name in joining.JOINED if name.startswith("js/table/")
    }
