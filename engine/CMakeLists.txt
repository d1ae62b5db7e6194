# The engine is a native library too, for tests and for the linters.
adjutant_layer(engine)
target_link_libraries(adjutant_engine PUBLIC adjutant_game_routes)

add_subdirectory(browser)
