runner_sources = files(
  'catalogue.c',
  'compile.c',
  'executor.c',
  'loader.c',
  'process.c',
  'runner.c',
  'stage.c',
  'worker.c',
  'wrapper.c',
)
worker_sources = files('worker_main.c', 'executor.c', 'loader.c')
