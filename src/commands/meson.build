commands_sources = files(
)
