# Arb is part of FLINT from version 3.
arb = []
if cc.has_header('flint/arb_mat.h')
  arb = declare_dependency(dependencies: cc.find_library('flint'), compile_args: '-DARB_HEADER=<flint/arb_mat.h>')
elif cc.has_header('arb_mat.h')
  arb = declare_dependency(dependencies: [cc.find_library('flint-arb'), cc.find_library('flint')], compile_args: '-DARB_HEADER=<arb_mat.h>')
endif
benchmark('speed', executable('speed', 'benchmark/batches.c', 'benchmark/cpu.c', 'benchmark/gpu.c', 'benchmark/main.c',
                              'benchmark/timing.c', dependencies: [libraries, arb], kwargs: internal),
          depends: modules, timeout: 0)

executable('find_pins', 'find_pins.c', dependencies: libraries, kwargs: with_specimens)
executable('record', 'record.c', dependencies: libraries, kwargs: with_specimens)
executable('validate_tolerance', 'validate_tolerance.c', dependencies: libraries, kwargs: with_scores)

# libFuzzer comes with clang, which is driven directly, whatever compiles the rest. scripts/fuzz builds and runs this.
clang = find_program('clang', required: false)
if clang.found()
  fuzzed_sources = core_sources + files('fuzz_formats.c')
  foreach source : library_sources
    if fs.name(fs.parent(source)) == 'formats'
      fuzzed_sources += source
    endif
  endforeach
  sanitizers = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all']
  instrument = generator(clang, output: '@BASENAME@.o', depfile: '@BASENAME@.d', arguments: sanitizers + toolkit_macros + [
    '-std=c11', '-D_GNU_SOURCE', '-g', '-O1', '-ffp-contract=off',
    '-I' + meson.project_source_root(), '-I' + meson.project_source_root() / 'include',
    '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'])
  custom_target('fuzz_formats', input: instrument.process(fuzzed_sources), output: 'fuzz_formats',
                command: [clang, sanitizers, '@INPUT@', '-o', '@OUTPUT@', '-lzip', '-ljansson', '-lcsv', '-lm', '-ldl'])
endif
