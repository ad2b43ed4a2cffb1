both-modes:
  ticks: ["split=grouped", "hidden; split=grouped; skip; split=random", "link split=grouped; split=random"]
  misses: ["hidden; split=grouped; skip", "link split=grouped; seed", "scene=many; split=grouped"]
reshuffle:
  ticks: ["split=grouped; seed; seed; seed", "split=grouped; seed; seed; reload; seed"]
  misses: ["seed; seed; seed; split=grouped", "split=grouped; seed; seed; data_seed"]
clear-red:
  ticks: ["moved=86093445; moved=86100006"] # account 1 out of test and 6 out of train; then 3 out of test
  misses:
    - "moved=143495634" # test is empty
    - "moved=43053285" # two test sales
    - "moved=95448692" # train is empty
    - "link moved=86100006"
all-whole:
  ticks: ["moved=86100006; moved=95726451"]
  misses:
    - "moved=96061062" # validation is empty
    - "moved=86160513" # account 5 is in train and validation
one-sale:
  ticks: ["sales_per_account=2; sales_per_account=1"]
  misses: ["accounts=5", "scene=main; sales_per_account=1; scene=many"]
