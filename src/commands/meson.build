commands_sources = files(
  'check.c',
  'commands.c',
  'exact.c',
  'list.c',
  'one_call.c',
  'operands.c',
  'options.c',
  'provenance.c',
  'request.c',
  'run.c',
  'shapes.c',
  'sweep.c',
  'sweep_point.c',
  'sweep_report.c',
  'sweep_summary.c',
  'values.c',
)
commands_sources += files('tolerance.c', 'tolerance_kernel.c', 'tolerance_report.c')
