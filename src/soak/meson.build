soak_sources = files('attribution.c', 'soak.c', 'trial.c')
