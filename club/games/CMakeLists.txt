# What the server and the engine both do with games. It is compiled to WebAssembly too.
adjutant_layer(games)
target_link_libraries(adjutant_games PUBLIC adjutant_report adjutant_journal_values)
