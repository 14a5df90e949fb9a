subdir('formats')
subdir('analysis')
subdir('tolerance')
subdir('runner')
subdir('soak')
subdir('battery')
subdir('report')
subdir('commands')

library_sources = [battery_sources, formats_sources, analysis_sources, runner_sources, report_sources, commands_sources,
                   files('operands/generate.c')]
library_sources += tolerance_sources
library_sources += soak_sources
cuda_sources += files('operands/generate_cuda.cu', 'analysis/ops_cuda.cu', 'runner/launch_cuda.cu',
                      'runner/fenced_memory_cuda.cu')
