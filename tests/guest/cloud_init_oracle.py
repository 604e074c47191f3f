"""Gives texts to the part handlers and the schema of a real cloud-init, which is on PYTHONPATH.

It reads a JSON list of texts and prints what became of each. No module and no data source runs.
"""

import json
import logging
import pathlib
import sys
import tempfile

import jsonschema
from cloudinit import handlers, helpers, user_data
from cloudinit.config.schema import get_schema
from cloudinit.handlers.cloud_config import CloudConfigPartHandler
from cloudinit.handlers.jinja_template import JinjaTemplatePartHandler
from cloudinit.handlers.shell_script import ShellScriptPartHandler

INSTANCE_DATA = {"v1": {"local_hostname": "db"}, "ds": {"meta_data": {"hostname": "db"}}}


def outcome(text, folder):
    paths = helpers.Paths({"cloud_dir": str(folder), "run_dir": str(folder)})
    paths.get_ipath = paths.get_ipath_cur = lambda name=None: str(folder / (name or ""))
    for name in ("instance-data.json", "instance-data-sensitive.json"):
        (folder / name).write_text(json.dumps(INSTANCE_DATA))
    config, script = CloudConfigPartHandler(paths), ShellScriptPartHandler(paths)
    jinja = JinjaTemplatePartHandler(paths, sub_handlers=[config, script])
    known = helpers.ContentHandlers()
    for handler in (config, script, jinja):
        known.register(handler)
    data = {"handlers": known, "data": None, "excluded": [], "frequency": "once-per-instance"}
    handlers.walk(user_data.UserDataProcessor(paths).process(text), handlers.walker_callback, data)
    loaded = config.cloud_buf or {}
    return {
        "is_used": bool(loaded or list(folder.glob("scripts/*"))),
        "is_valid": jsonschema.Draft4Validator(get_schema()).is_valid(loaded),
        "lacks_variable": "CI_MISSING_JINJA_VAR" in str(loaded),
    }


if __name__ == "__main__":
    logging.disable()
    outcomes = []
    for text in json.load(sys.stdin):
        with tempfile.TemporaryDirectory() as folder:
            outcomes.append(outcome(text, pathlib.Path(folder)))
    print(json.dumps({"outcomes": outcomes, "schema": get_schema()}))
