tolerance_sources = files('bound.c', 'course.c', 'fit.c', 'sample.c', 'tolerance.c')
