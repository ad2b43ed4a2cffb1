best-degree:
  ticks: ["degree=5", "rows=20; degree=5; rows=15"]
  misses: ["degree=4", "degree=6", "rows=20; degree=5", "link degree=5; data_seed"]
more-rows:
  ticks: ["degree=10; rows=30", "rows=300; degree=10"]
  misses: ["degree=10; rows=25", "degree=9; rows=300"]
rule:
  ticks: ["model=rule", "seed; model=rule"]
  misses: ["seed", "marked=4", "link model=rule; seed"]
overfit:
  ticks: ["depth=60", "depth=15; depth=25", "metric=recall; depth=30"]
  misses: ["depth=15", "link depth=60; data_seed", "scene=versus; depth=60", "scene=versus; depth=60; scene=grow"]
wrong-judge:
  ticks: ["choose_on=train"]
  misses: ["data_seed", "link choose_on=train; data_seed"]
two-sets:
  ticks: ["sets=two"]
  misses: ["stage=2"]
rule-wins:
  ticks: ["depth=60", "depth=1; depth=60"]
  misses: ["depth=1", "depth=10", "scene=grow; depth=60; scene=versus"]
reveal:
  ticks: ["split=time", "policy_rise=0.025; split=time; policy_rise=0.03"]
  misses: ["policy_rise=0.1", "policy_rise=0.025; split=time"]
