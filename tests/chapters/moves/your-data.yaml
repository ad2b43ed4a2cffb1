fewer-rows:
  ticks: ["rows_share=0.2", "rows_share=0.3; rows_share=0.1"]
  misses: ["rows_share=0.3", "link rows_share=0.2; folds=2"]
stay-clean:
  ticks: ["seed; split=grouped; seed; seed"]
  misses: ["seed; seed", "split=grouped; seed"]
more-validation:
  ticks: ["validation_size=200", "candidates=50; validation_size=200; candidates=100"]
  misses: ["validation_size=100", "candidates=50; validation_size=200"]
switch-off:
  ticks: ["columns_off=1"]
  misses: ["model=linear"]
