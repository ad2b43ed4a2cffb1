stratify:
  ticks: ["splitter=stratified", "splitter=repeated"]
  misses: ["turns=1; visits=1", "visits=1", "link splitter=stratified; turns=2"]
apart:
  ticks: ["splitter=grouped", "splitter=stratified-grouped", "visits=1; splitter=grouped; visits=2"]
  misses: ["visits=1", "splitter=stratified", "visits=1; splitter=grouped"]
gap:
  ticks: ["delay=3; gap=3", "gap=3; delay=3"]
  misses: ["delay=3; gap=2", "delay=3; gap=4", "gap=2"]
bootstrap:
  ticks: ["method=bootstrap", "turns=1; method=bootstrap; turns=5"]
  misses: ["turns=1", "turns=1; method=bootstrap", "seed"]
repeat:
  ticks: ["repeats=1; rows_each=1", "rows_each=2; repeats=1; repeats=20; rows_each=1"]
  misses: ["repeats=1", "rows_each=1; repeats=1", "repeats=2; rows_each=1"]
