control:
  ticks: ["regimes=2; regimes=1; regimes=6"]
  misses: ["regimes=1", "regimes=2; regimes=6", "change=0", "scene=many; regimes=1; regimes=6; scene=main"]
boundary:
  ticks: ["cut=1000", "regimes=4; cut=1000; regimes=6"]
  misses: ["cut=950", "cut=1050", "regimes=12; cut=1000"]
gentle:
  ticks: ["change=0.5", "change=0.05", "regimes=1; change=0.25; regimes=2"]
  misses: ["change=0.55", "change=0", "regimes=1; change=0.5"]
both-futures:
  ticks: ["future=holds", "link future=holds; future=changes"]
  misses: ["regimes=2", "link future=holds; regimes=2"]
no-warning:
  ticks: ["regimes=1", "future=holds; regimes=1; future=changes"]
  misses: ["future=holds; regimes=1", "regimes=2", "change=0; regimes=1", "link regimes=1"]
keep-up:
  ticks: ["every=25; memory=50", "memory=50; every=25"]
  misses: ["every=25", "memory=100", "regimes=1", "arrived=1150; every=25; memory=50"]
forget-too-much:
  ticks: ["regimes=1; memory=100", "memory=25; regimes=1"]
  misses: ["regimes=1; memory=200", "regimes=2; memory=25"]
smallest-gap:
  ticks: ["gap=3; gap=4", "gap=2; horizon=3", "horizon=7; gap=6"]
  misses: ["gap=3", "gap=5", "horizon=1", "horizon=2; gap=1", "link gap=4; today=119"]
