by-person:
  ticks: ["split=person"]
  misses: ["seed", "link split=person; seed", "scene=patients; split=person; scene=copy"]
control:
  ticks: ["rows_per_group=2; rows_per_group=1"]
  misses: ["rows_per_group=2", "scene=sides; rows_per_group=1; scene=copy"]
blur:
  ticks: ["noise=1.0", "noise=0.9; noise=1.0", "split=person; noise=3.0; split=row"]
  misses: ["noise=0.9", "split=person; noise=3.0", "rows_per_group=1; noise=3.0"]
either-side:
  ticks: ["data_seed; data_seed"]
  misses:
    - "data_seed"
    - "link data_seed=2; groups=15" # opens on a high mean; the low one comes from the People slider
    - "tested=0.98; data_seed; data_seed"
one-of-each:
  ticks: ["leave_out=pair"]
  misses: ["per_label=10", "link leave_out=pair; data_seed"]
