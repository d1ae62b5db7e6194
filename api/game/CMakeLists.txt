# A game's routes, which the server and the engine both answer.
adjutant_layer(game_routes)
target_link_libraries(adjutant_game_routes PUBLIC adjutant_json)
