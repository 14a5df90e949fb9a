reference_sources = files('activation.c', 'blas_threads.c', 'complex_exact.c', 'cpu.c', 'embedding.c', 'exact.c', 'fused.c', 'oracle.c', 'plan.c', 'verify.c',
                          'triple_sums.c', 'whole_lines.c')
reference_sources += files('cpu_dgemm.c', 'cpu_digits.c', 'cpu_finish.c', 'cpu_groups.c', 'cpu_int8.c', 'cpu_kernel.c', 'cpu_lines.c',
                           'cpu_pack.c', 'cpu_project.c')
cuda_sources += files('cuda_lines.cu', 'cuda_tile.cu')
