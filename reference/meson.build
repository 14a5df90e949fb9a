reference_sources = files('activation.c', 'blas_threads.c', 'complex_exact.c', 'cpu.c', 'embedding.c', 'exact.c', 'fused.c', 'oracle.c', 'plan.c', 'verify.c',
                          'triple_sums.c', 'whole_lines.c')
cuda_sources += files('cuda_lines.cu', 'cuda_tile.cu')
