report_sources = files(
  'describe.c',
  'findings.c',
  'folder.c',
  'json.c',
  'junit.c',
  'map.c',
  'page.c',
  'plot.c',
  'table.c',
  'text.c',
)
