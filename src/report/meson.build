report_sources = files(
)
