# Your own terms, added to SplitLab's. A lesson shows one as [[grape variety]].
grape variety: The kind of vine that a wine was made from.
