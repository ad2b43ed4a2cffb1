control:
  ticks: ["settings=1", "hidden; settings=1; skip"]
  misses: ["settings=2", "scene=loops; settings=1", "link settings=1; seed"]
noise:
  ticks: ["signal=0; settings=50", "settings=50; signal=0"]
  misses: ["signal=0; settings=30", "signal=0.1; settings=50", "scene=errors; signal=0; settings=50"]
walk:
  ticks: ["step=6; step=36", "step=36; reload; step=6"]
  misses: ["step=5; step=7; step=36", "step=6; step=35"]
rows:
  ticks: ["rows=400", "settings=1; rows=300"]
  misses: ["rows=150", "datasets=1; rows=150", "link rows=400; datasets=2"]
closer:
  ticks: ["settings=5", "settings=2"]
  misses: ["settings=1", "settings=10", "scene=curve; settings=2"]
