questions:
  ":predict":
    free: [time, place, rare, copies, late_columns, learning_steps, size, holder]
    true_if: shuffled_leak == 1
  strictest: &any {free: [groups, time, place, rare, copies, late_columns, learning_steps, size, holder]}
  late: *any
