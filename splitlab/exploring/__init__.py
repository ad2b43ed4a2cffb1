"""The course's experiments on any table. `app/chapters/your_data/` turns their results into frames."""
