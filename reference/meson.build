reference_sources = files('activation.c', 'blas_threads.c', 'cpu.c', 'exact.c', 'fused.c', 'oracle.c', 'plan.c', 'verify.c')
cuda_sources += files('cuda_lines.cu', 'cuda_tile.cu')
