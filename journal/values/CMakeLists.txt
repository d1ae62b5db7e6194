# A library of its own, so that a target can name these types without being able to open a journal.
add_library(adjutant_journal_values INTERFACE)
adjutant_share_headers(journal_values)
