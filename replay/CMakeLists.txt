find_package(Threads REQUIRED)

adjutant_layer(replay)
target_link_libraries(adjutant_replay PUBLIC adjutant_rules adjutant_journal
                      PRIVATE adjutant_schemas Threads::Threads)
