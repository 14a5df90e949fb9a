report_sources = files(
  'describe.c',
  'findings.c',
  'json.c',
  'map.c',
  'page.c',
  'plot.c',
  'table.c',
  'text.c',
)
