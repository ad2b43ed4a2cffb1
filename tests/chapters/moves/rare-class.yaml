often-empty:
  ticks: ["positive_rate=0.02", "rows=40", "test_share=0.1", "splits=10; positive_rate=0.01; splits=500"]
  misses: ["positive_rate=0.03", "splits=10; positive_rate=0.01", "scene=recall; positive_rate=0.01; scene=main"]
too-rare:
  ticks: ["positive_rate=0.01", "rows=40"]
  misses: ["positive_rate=0.015", "rows=60"]
control:
  ticks: ["positive_rate=0.2", "rows=1000; positive_rate=0.1"]
  misses: ["rows=1000", "rows=40; positive_rate=0.1", "splits=1; positive_rate=0.5"]
steady:
  ticks: ["rows=1000; positive_rate=0.5", "rows=1000; test_share=0.5; positive_rate=0.2"]
  misses: ["rows=1000", "positive_rate=0.5"]
choose-then-test:
  ticks: ["threshold=0.65; scored_on=test", "scored_on=test; scored_on=validation; threshold=0.65; scored_on=test"]
  misses: ["threshold=0.65", "scored_on=test", "threshold=0.9; scored_on=test"]
perfect-queue:
  ticks: ["skill=4", "checked=1; skill=4"]
  misses: ["skill=0", "checked=3"]
