internal = {'include_directories': includes, 'link_with': [internals, core]}

foreach name, devices : {'exact': ['cpu', 'gpu'], 'numbers': ['cpu', 'gpu'], 'ops': ['cpu', 'gpu'],
                         'types': ['cpu', 'gpu'], 'formats': ['cpu'], 'rules': ['cpu'], 'soak': ['cpu']}
  program = executable('test_' + name, 'unit/test_@0@.c'.format(name), dependencies: [libraries, cmocka], kwargs: internal)
  foreach device : devices
    test(name, program, args: device, suite: device, depends: modules, timeout: 3000)
  endforeach
endforeach

specimen_sources = []
foreach name : ['data', 'describe', 'edge_cases', 'experiment', 'faults', 'faults_call', 'faults_precision', 'faults_result',
                'faults_unknown', 'model', 'orders', 'pins', 'planting', 'readings', 'real_errors', 'recordings', 'relations', 'score',
                'sections', 'specimen', 'structure']
  specimen_sources += 'evidence/@0@.c'.format(name)
endforeach
specimens = static_library('specimens', specimen_sources,
                           c_args: '-DGC_DATA_FOLDER="@0@"'.format(meson.project_source_root() / 'data'),
                           include_directories: includes, dependencies: libraries)
with_specimens = {'include_directories': includes, 'link_with': [specimens, internals, core]}
executable('evidence', 'evidence/main.c', 'evidence/replay.c', 'evidence/report.c', 'evidence/report_recordings.c',
           dependencies: libraries, kwargs: with_specimens)
foreach name : ['judge', 'judge_properties']
  program = executable('test_' + name, 'unit/test_@0@.c'.format(name), dependencies: [libraries, cmocka], kwargs: with_specimens)
  foreach device : ['cpu', 'gpu']
    test(name, program, args: device, suite: device, depends: modules, timeout: 3000)
  endforeach
endforeach
test('arithmetic', executable('test_arithmetic', 'unit/test_arithmetic.c', dependencies: [libraries, cmocka], kwargs: internal),
     suite: 'cpu')
test('whole_lines', executable('test_whole_lines', 'unit/test_whole_lines.c', dependencies: [libraries, cmocka], kwargs: internal),
     suite: 'cpu')
test('cpu_tables', executable('test_cpu_tables', 'unit/test_cpu_tables.c', dependencies: [libraries, cmocka], kwargs: internal),
     suite: 'cpu', timeout: 3000)
foreach name : ['cards', 'envelope', 'margins']
  program = executable('test_' + name, 'unit/test_@0@.c'.format(name), dependencies: [libraries, cmocka], kwargs: with_specimens)
  test(name, program, suite: 'cpu', timeout: 3000)
endforeach

tolerance_scores = static_library('tolerance_scores', 'evidence/tolerance_scores.c', include_directories: includes, dependencies: libraries)
with_scores = {'include_directories': includes, 'link_with': [tolerance_scores, specimens, internals, core]}
test('tolerance', executable('test_tolerance', 'unit/test_tolerance.c', dependencies: [libraries, cmocka], kwargs: with_scores),
     suite: 'cpu', timeout: 3000)
test('kernels', executable('test_kernels', 'unit/test_kernels.c', '../kernels/cpu_loop.c', '../kernels/faulty/forms_cpu.c',
                           include_directories: includes, dependencies: [basics, cmocka]), suite: 'cpu')
