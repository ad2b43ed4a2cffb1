seeds: [data_seed] # it also draws the shuffle, and every step then scores the same one
headlines:
  - {knobs: {scene: forecast}, numbers: [miss_in_use - reported_miss]}
  - {knobs: {scene: main}, numbers: [inflation, this_inflation, late_voters]}
  - {knobs: {scene: many}, numbers: [shuffled_ahead]}
  - {knobs: {scene: use}, numbers: [if_it_holds - if_it_changes]}
  - {knobs: {scene: retrain}, numbers: [retrained - never]}
questions:
  ":predict": {free: [split, cut]}
  next-month: {free: [split, cut], true_if: shuffled > chronological}
  find-inflation: {free: [split, cut], true_if: shuffled > chronological}
  find-fair-score: {free: [split, change]}
  exception: {free: [cut], true_if: shuffled_ahead < inboxes_done and shuffled > chronological}
  not-the-truth: {free: [future, cut], true_if: if_it_holds > if_it_changes}
  slow-to-recover: {free: [arrived, every, memory]}
  why-a-gap: {free: [today, gap], true_if: gap - spare_days > 0}
