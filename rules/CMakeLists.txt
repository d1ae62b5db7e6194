find_package(fmt REQUIRED)
find_library(UTF8PROC utf8proc REQUIRED)

adjutant_layer(rules)
target_link_libraries(adjutant_rules PUBLIC fmt::fmt PRIVATE ${UTF8PROC})
