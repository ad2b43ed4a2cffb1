hash:
  ticks: ["split=hash", "edits=some; split=hash; edits=none", "copies=0; split=hash; copies=0.05"]
  misses: ["copies=0", "copies=0; split=hash", "edits=some; split=hash", "hidden; split=hash"]
defeat:
  ticks: ["split=hash; edits=some", "edits=some; split=hash"]
  misses: ["edits=some", "split=hash", "copies=0; split=hash; edits=some"]
chain:
  ticks: ["radius=0.9", "radius=0.85", "copies=0; radius=1.2"]
  misses: ["radius=0.8", "link radius=1.2; seed"]
balance:
  ticks: ["bits=8", "bits=10", "copies=0.25; bits=10", "bits=14; copies=0.15; bits=10; copies=0.2"]
  misses: ["bits=4", "bits=12", "copies=0.15; bits=10", "copies=0"]
reworded:
  ticks: ["edits=some", "contaminated=0; edits=some; contaminated=0.2"]
  misses: ["contaminated=0.8", "link contaminated=0; edits=some; edits=none"]
