move:
  ticks: ["split=before", "step=scale; split=before; step=select"]
  misses: ["step=encode; split=before", "hidden; split=before", "scene=luck; split=before", "link split=before; seed"]
cheap:
  ticks: ["step=scale", "step=impute", "split=before; step=threshold; step=scale"]
  misses: ["step=threshold", "split=before", "scene=inside; step=scale", "link step=scale; split=before"]
twins:
  ticks: ["step=oversample", "link step=oversample; rounds=1"]
  misses: ["step=encode; rounds=1", "scene=move; step=oversample; scene=inside"]
no-choice:
  ticks: ["columns=20", "split=before; columns=20"]
  misses: ["columns=30", "split=before"]
more-rows:
  ticks: ["rows=200"]
  misses: ["rows=180", "link rows=200; seed"]
