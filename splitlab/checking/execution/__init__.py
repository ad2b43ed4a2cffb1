"""Running a script or a notebook, and keeping its reruns away from the files of its author."""
