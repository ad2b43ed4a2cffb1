"""What `panel serve app/` runs once, as it starts and as it stops."""

from splitlab.course.folders import own_folder
from splitlab.web import workers
from splitlab.web.server import patches, warm_up

patches.install()
workers.collect_less_often()
if folder := own_folder():
    from splitlab.course.linting import open_course  # jsonschema can take over a second to import

    open_course(folder)


def on_server_loaded(server_context: object) -> None:
    warm_up.warming()


def on_server_unloaded(server_context: object) -> None:
    workers.stop_all()
