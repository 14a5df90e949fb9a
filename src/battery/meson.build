battery_sources = files(
  'arithmetic.c',
  'battery.c',
  'bench.c',
  'explain.c',
  'fence.c',
  'integers.c',
  'pattern.c',
  'plan.c',
  'probe.c',
  'shrink.c',
  'triage.c',
  'verdicts.c',
)
