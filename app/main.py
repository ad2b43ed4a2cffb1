"""What `panel serve app/` runs for each visitor."""

from splitlab.web.server.session import open_page

open_page()
