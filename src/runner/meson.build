runner_sources = files(
  'cache_key.c',
  'catalogue.c',
  'compile.c',
  'executor.c',
  'fenced_memory.c',
  'loader.c',
  'nvcc_flags.c',
  'process.c',
  'runner.c',
  'stage.c',
  'worker.c',
  'wrapper.c',
)
worker_sources = files('worker_main.c', 'executor.c', 'fenced_memory.c', 'loader.c')
